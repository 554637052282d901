{
  "type": "ring",
  "version": 1,
  "scheme": "mldsa",
  "digest": "00afdf313faecb1f24052005799d1b364f6d6510a73022d13ca752e02be9912c",
  "members": [
    {"name": "alice", "key": "WxToI/reLTZhPcaROXX0VmIJrLMF4uH2/vGE83b9dEM="},
    {"name": "bob", "key": "W4Pmzauf36feLcsX1gZgbIActJxIID3lx6806cnup7U="},
    {"name": "zoë", "key": "iqj2ry1PuOVMbQmPOk8fVYUydZ31UmyRwfxhdHtNXDY="}
  ]
}
