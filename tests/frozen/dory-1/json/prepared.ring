{
  "type": "prepared-ring",
  "version": 1,
  "scheme": "dory",
  "digest": "3f09343d0de2696768e716de30bfcf05ec86ea345812c8d11c710ac1a3f0f286",
  "prepared": "AQI/CTQ9DeJpZ2jnFt4wv88F7IbqNFgSyNEccQrBo/DyhjjpCKQUxAJvNIZh5GR0qINVQ3eTC4uiHCJSg1vsGrlqUuxwlXExIHOwB3GBRIvGA0f74tz28tG+4MovhCBfThmopqaxoN3uPxLFPLScT4Cuiazr6nfiZKsBRbpjuAqFEq40NjAIJD57x4UpvDP123xBt6QtO1QriKKiqRrvDxYhNGmju3o3/T5f7mBOlSbhADDoqqHORfYwi3KDVgxq0IB1jMC8Rkj7VmUcpJK3G3gL21J6x/j+tY4aSXcL023dFe/XYw48kVNlE2ly+ukxhg9joRpC2C2eWoXG59ekJmJq9/3CCTVUaU4t6ZD0U1mtCTTLxwMbIsWhemoxHzZSmpGcD2IfD2lCQ2ud7P99hGd8bAscK+0uthidEgKNHhgPEQ==",
  "members": [
    {"name": "bob", "key": "j+u4ncXijOxwUZ6UNOrggeb1FrYrUCqJDAy4jiA8nWqU4ELx8H7/HvwCPvZRZYra"},
    {"name": "zoë", "key": "j/KxqAX1kCTL84GAlk6Nkr8bdztVh9YHSqcFGzG1dxmLw45lIgxPA5vSrSVjNZVv"},
    {"name": "alice", "key": "sCirtedGyzSBNKU/kE8a7CNZmwlKtOc6QULQiJgD3T2fcVx6qV+ZfFc3794Txt9r"}
  ]
}
