{
  "type": "ring",
  "version": 1,
  "scheme": "dualdory",
  "digest": "0df2132cc75503cb8d11b39719b0cebaabcd93a0b802586e30341f7745c26325",
  "members": [
    {"name": "alice", "key": "gE1bOhQzYFlzArMunqM3Aatr4VzGyblNr/zI6NxPB7jbyMMrAy/FY5eP1TGjU/n8"},
    {"name": "zoë", "key": "ifsXia98L50PhFyORQY+ziTp/cB+QZvnbvOE+2RvHuWSNeS4XazlJSUNqNOVf5AL"},
    {"name": "bob", "key": "kPntI4Nzi5tu6snUMkeFqkk+Ay37A7g858BusznckpYhNsWWP3JiH+ew5dd7k65T"}
  ]
}
