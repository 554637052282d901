{
  "type": "ring",
  "version": 1,
  "scheme": "dory",
  "digest": "3f09343d0de2696768e716de30bfcf05ec86ea345812c8d11c710ac1a3f0f286",
  "members": [
    {"name": "bob", "key": "j+u4ncXijOxwUZ6UNOrggeb1FrYrUCqJDAy4jiA8nWqU4ELx8H7/HvwCPvZRZYra"},
    {"name": "zoë", "key": "j/KxqAX1kCTL84GAlk6Nkr8bdztVh9YHSqcFGzG1dxmLw45lIgxPA5vSrSVjNZVv"},
    {"name": "alice", "key": "sCirtedGyzSBNKU/kE8a7CNZmwlKtOc6QULQiJgD3T2fcVx6qV+ZfFc3794Txt9r"}
  ]
}
