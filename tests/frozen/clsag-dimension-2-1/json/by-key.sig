{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "69a30ddaf57e26abd19040cadf8b9714e9403db7e166bfd7558059d9a8e3953f",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "key",
  "proof": "GMJ0WCjLgm6r3JMpqWrGL3lNsFK6DCbbkvKC5LOF7Aem16cwST37z4MRO7dnGPAII9lS4n7ashd6ktJEeCgMD6hG66uRXH+Lh4cRIT/oiYIQIDd3BtaSUL1U6ewxn4ELBsiT2lmyXtYRQBymh2IP58bEtHAqnopZ+CkivOJbhAYo24uU4l2h8yj+Qjx/uykNPupWeBRzBm3aC3fBz5nOndTOkglUO+HKckqH0PGtNLQROSp49Swry+qKXJxC+BSr"
}
