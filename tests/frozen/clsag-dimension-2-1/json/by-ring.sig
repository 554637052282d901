{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "69a30ddaf57e26abd19040cadf8b9714e9403db7e166bfd7558059d9a8e3953f",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "ring",
  "proof": "qpFQuLz5jopvMNhT787RkHCYFelhtw2k36aAD3gJxgAx0wC83bFDNa/RbmtC8BrHYUZKSW95q4NIt4LI19c0A62VtA2tvy4rXm0fwItqhB/DdhiwmaLUrJOONmsyudkNXLWwboDSEwWYI+3m6QbMIpOqBvpPHSq7UzItR2G7agURUBtXHOc3szfXXxfqLiZF9hsS1oOfWneCaCKUbs+2fHGt+t/rLRNASWSa6GFAykRArKuCjsJnAToDSVf4Dm5s"
}
