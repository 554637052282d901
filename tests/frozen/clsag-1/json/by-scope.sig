{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "a09b0a41e0425e5804068a30909735824d68d90c5378c8725ffe833e0d0f3462",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "scope",
  "scope": "élection-2027",
  "proof": "Q/+L11RZ/C3rF3ZcrEZUJe789XyYDnQEKEU851HF9wJ7O+AtpkgskHXt6losVN/PX6WWlRRRQK1+aveGoYt5C79JHmBGFoZmNV9iDD46g0OGvOQZSVC3DCc6fbGbf08FKqTEf3mCJQgdaFPTkd5nuetUADpKuLt5dQKWTqbaggRxjD4PauDlYeihsmGYb2smg+ohX9PoblEoIS1h1s69JQ=="
}
