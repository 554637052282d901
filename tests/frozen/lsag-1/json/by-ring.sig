{
  "type": "signature",
  "version": 1,
  "scheme": "lsag",
  "ring": "c522926fbf54237ffdba6e032f1d09e2b023a8d2f1ab029f7ae1af450c771994",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "ring",
  "proof": "PosCyWGbNjhCv3GwxVpozTc9a5leQwubJIjIBFogcQC+M4TVftKZZNyqnavfM1pcLF2sIwhKVEZetKXkoHy9AYCcIyFOJpq2+1FJ6ti8AF3b9i/N0slMtWMkRWS66NsBghW13dIJeYj9xjiCgwqzsIrznUP0L3G3o0RTZ1fHjQoO0U1TYejQdSutses9XsJrcbrpuVAUOkahaIcJnsRL1Q=="
}
