{
  "type": "ring",
  "version": 1,
  "scheme": "compact",
  "digest": "b14277bb1a9faaa917859c8ec4913c207e05180726093a3c82b188123b8950bf",
  "members": [
    {"name": "zoë", "key": "GM/B+ni4PCdIsOM4L0KcglEBEtBJu0DlC/r6WmlaseA="},
    {"name": "alice", "key": "VkmUBq4sg+oMtUdW/Zuz/Q1GK4U10FZoBzvIxvODnV4="},
    {"name": "bob", "key": "aaiK18wVcz5XMKdfz50/F/GeV4uo92BOEPu/0mQkha0="}
  ]
}
