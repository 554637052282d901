{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "69a30ddaf57e26abd19040cadf8b9714e9403db7e166bfd7558059d9a8e3953f",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "scope",
  "scope": "élection-2027",
  "proof": "KjNDNx3UDMT+ycQKuSeHENxEzw2fRAx6yGxpgfSjnA30en3CTIdT3eNfrIONmvdTON3AQlOEUI1ALgMuk4BLDC5yOz/lYLJcal00EfNIBHU7o/nNfMFzYpIOvxtTfMQEDf+52k0lILDhiyVqOwwb2TVnOwFWKmNZfZLuWo24IA97ZdaQ7LP9HOeAmU+2iJIbsZOVbGhyals5AG5ndqk5Qk4DV+Je/qtWu8o7d8E57e5La6Km2NwyZHWVHl3m3t39"
}
