{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "69a30ddaf57e26abd19040cadf8b9714e9403db7e166bfd7558059d9a8e3953f",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "message",
  "proof": "AePD6viNwRHvrV+OBnMGgn/o+f47rgnoMLPBtdSJDQnz613E+Z6vd7HRxFmy3+UtwaLQEEm2EOvSaWuyVbO+D8p3DgFfu6KP0OCK1tXrAi0I6d6VDcngeYBKL++IAUMAmPMG9YrhaN3YIcYs/C6SvI22x57yJYpmsx+R0HZPLwOCk8j7jvkA9xm0wsb6GoudXPlLYRMrEQq9vuro0lMmo4Iz23iA4EY2sI8K2+iYzEmV0WOelZFpPxu4DcVZrVuC"
}
