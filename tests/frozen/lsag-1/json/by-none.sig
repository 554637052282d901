{
  "type": "signature",
  "version": 1,
  "scheme": "lsag",
  "ring": "c522926fbf54237ffdba6e032f1d09e2b023a8d2f1ab029f7ae1af450c771994",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "none",
  "scope": "8d2574e171341eeaa5f1b80f60de86998a78fb28f4b8202d0da3f9afca789d8e",
  "proof": "5MRCOyGAVH3lp3jADf0HIJ8In4GX7wX2jRghVyFLdAY/aAWexbFydLDCa2khYG74Ub+fYxfRemPPXKgaoxCvB2khgcyKUXPT1Ux//n0jy604+NWQs1wKIBs4yyX4tl8HnOLl+CK1tvoiMQQULFDkIvPaJi5sKe0ZjJjC4xR4ugwqlPpVwZVp029Ol2leDziiUAObnafSj9Jx0IraUFAQCA=="
}
