{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "a09b0a41e0425e5804068a30909735824d68d90c5378c8725ffe833e0d0f3462",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "none",
  "scope": "741e9f85c461b36a510e367790b2fa044a9f201806ab3d4bea673dbadcc5dbde",
  "proof": "x9eSEoivE8wbgfra04FkVd0aAndPcC8aeQd5G2oMywJsRA3Chw+bVSndkkru4IgzGb3+zOB8WM2fR5dN09IJAwvp/Q4LwfGbyacT9FGcRrtYgO9hcsnYMMjPs74bruQMhgKzkXmMzYQXJlCIPgBjZ9vpdQwMcu6q+E/j9cia6w+NzpmjJDd7nvPuAAvINQphmobJH0ZEvmXEsuz6gBhBFA=="
}
