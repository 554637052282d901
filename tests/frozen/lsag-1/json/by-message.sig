{
  "type": "signature",
  "version": 1,
  "scheme": "lsag",
  "ring": "c522926fbf54237ffdba6e032f1d09e2b023a8d2f1ab029f7ae1af450c771994",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "message",
  "proof": "PbdvugnwpLqHxqmrsfX93rZqRHJ5TT2UDcBg/2BTegH1zn4lvxcPfGICspKy/zjMBiNNHtsRFKX3n35XOCTOBaSYOLvzDeklkB6ntMFSf55kaG+NubdcHvuLk4to1rMHm313MTsmo1QitBglkVeGRXQgSxbcdqt12bfJDneQfglqm5SXkkS00DULikH55p+/z6CJ7T4+ceSwQdGLaNBXFA=="
}
