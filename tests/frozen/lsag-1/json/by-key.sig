{
  "type": "signature",
  "version": 1,
  "scheme": "lsag",
  "ring": "c522926fbf54237ffdba6e032f1d09e2b023a8d2f1ab029f7ae1af450c771994",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "key",
  "proof": "KXZlqFC3QajNGUrmrLer8ITxmboKTFoO07dX63GfCQi2v4zHW6dgLcr+uM2F9ysjF+n5t4dY4Thw+sAb/tKWBEmD6lsVARkjRws/AklSlvhLSBlxRF3Eln0zi3joZVsF1d7hj3yTrUeBKgvVaI9xXA7BxBTtMLcWwA4LwoykuQ4TjbhxWoveCNCcsgbZw1WhkiK8EZxgDcQTdtBFXMr6FA=="
}
