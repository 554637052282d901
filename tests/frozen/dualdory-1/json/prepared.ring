{
  "type": "prepared-ring",
  "version": 1,
  "scheme": "dualdory",
  "digest": "0df2132cc75503cb8d11b39719b0cebaabcd93a0b802586e30341f7745c26325",
  "prepared": "AQIN8hMsx1UDy40Rs5cZsM66q82ToLgCWG4wNB93RcJjJfZVrHDLML0IRZzhwuSqla+ALS6rKi0WpQ1D1P2Sx7oCQ2JlkGO7XO6rWwYFoTOfCTGtr+pAEliFsNuE7vuGTJgaogps9l5+TB3AFwwxYslJkeE5gFcdc5q6BcJen1UNCL5eo/+Noc4IIiogFuypoojd5XWA9MC946x9QQZ4MKuP+rfbbSPCIpy9rs51kttzExlxsRhk42d76LnfXSkWYYZB2wyZuyEFNyOwXXL4ve8gUqEcbzzIn/KFxFSQ8AjqACEpCc5+GFmjXZaWX1ZE4wnFu0LOdblZ1skrFhz1c+5c3ElN85gcbJWUs5NybNwKCYU9XHFbrv79+RtujU9onyl22ag4Im61nVgVvdWoyK6fLEP1Rm4XJTEphurt30gXDQ==",
  "members": [
    {"name": "alice", "key": "gE1bOhQzYFlzArMunqM3Aatr4VzGyblNr/zI6NxPB7jbyMMrAy/FY5eP1TGjU/n8"},
    {"name": "zoë", "key": "ifsXia98L50PhFyORQY+ziTp/cB+QZvnbvOE+2RvHuWSNeS4XazlJSUNqNOVf5AL"},
    {"name": "bob", "key": "kPntI4Nzi5tu6snUMkeFqkk+Ay37A7g858BusznckpYhNsWWP3JiH+ew5dd7k65T"}
  ]
}
