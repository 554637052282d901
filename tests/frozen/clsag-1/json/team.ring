{
  "type": "ring",
  "version": 1,
  "scheme": "clsag",
  "dimension": 1,
  "digest": "a09b0a41e0425e5804068a30909735824d68d90c5378c8725ffe833e0d0f3462",
  "members": [
    {"name": "alice", "key": "sU3bYbetZU4EmFfCfv+Y55Wj2R8NcwXV8rDWP46eALY="},
    {"name": "bob", "key": "wlchMRYmv3uFxcM1ftLXYCTwf0kAe+KYCHUEQ6pI3Ak="},
    {"name": "zoë", "key": "xKE9ItBvb942pPyxFcZ4Y+tT0pn6QhW2WIbxxUJddaU="}
  ]
}
