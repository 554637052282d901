{
  "type": "ring",
  "version": 1,
  "scheme": "lsag",
  "digest": "c522926fbf54237ffdba6e032f1d09e2b023a8d2f1ab029f7ae1af450c771994",
  "members": [
    {"name": "bob", "key": "UZP3Oj090wm77+wN6HEuNJUq34IFGCz9Ydw0+T8WYbo="},
    {"name": "zoë", "key": "hw042pgd66DZ9cUmrEjO3S0YuCHSy0tZLvMhg3yQQKE="},
    {"name": "alice", "key": "mEp94YSf4B/UM1fzKbCC8O86x4OfOgVdWAq8rdWelqE="}
  ]
}
