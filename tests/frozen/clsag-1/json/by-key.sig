{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "a09b0a41e0425e5804068a30909735824d68d90c5378c8725ffe833e0d0f3462",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "key",
  "proof": "mdffw9hm8yNXvJkuIFWtRnRDAHc6agM0TUWxVsTV2QelhGOMg752NoKv0vdmwV45Pu7HunYublwi0A4h3uBQCx5XBgRaviSRoP+q9Qx2NREwfSqMdaAsJT0MBfQVZsAN66BIIFInuTFUnDw3gScXmIw39Vq6TsujJQJL6qnZ5wlb5YyfQDhifaiy2nZ+kPopg5DcTqOADUYGjAqQp+YB9w=="
}
