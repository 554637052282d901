{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "a09b0a41e0425e5804068a30909735824d68d90c5378c8725ffe833e0d0f3462",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "ring",
  "proof": "RMAdJtEEW2RXp+92DdD7sJrGlh30MrxdIoChMgZolgtWAk6FXCltZN4oRLg+Fqhf6J6QK7mcwwDZ/j8ZW9pmDMdbjk9yeqCpjOR5KpkXzz1RMlTzfXaXJIPtkurHXjcChP/LwKXkg1thhcQdmmzU+BWUVddUOqnJ5ex4jIrcQAVU65DQDDvhL7vB37WqvqJWewGusOy4vlhLQlto57lmtQ=="
}
