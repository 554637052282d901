{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "69a30ddaf57e26abd19040cadf8b9714e9403db7e166bfd7558059d9a8e3953f",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "none",
  "scope": "564edca6410cd845c2c79ee36e94becf152ce2e2906de4748414c34088f81b37",
  "proof": "exwfrtA1nyBz4bkmFLIKKGrhnGtRT2Bs8SnQqapvngFvKqAv3NIDJyK1SiC5+nZfSo54bii2RFDvJwGhxBJfDl4v3b2Jp5O/9MsyU6YUdrFN0t5oOl2yMDWNXKOtCqwMifUmaa24uISVuODehBHH9wZ1imCDBrXFs0smbf9UMgZg2E5OPw0IfdFXA16RthCT+jYrsD45nolqnkPeQY2gi1yd+bXsrbnPB30knWa5Vq/UUOQ8hkglzQDm1wxm1Fd1"
}
