{
  "type": "ring",
  "version": 1,
  "scheme": "clsag",
  "dimension": 2,
  "digest": "69a30ddaf57e26abd19040cadf8b9714e9403db7e166bfd7558059d9a8e3953f",
  "members": [
    {"name": "bob", "key": "X0EacxYPJVvsyWmJ7EdN6WujyVuBTRT1wYqJIemCPhJTIx07RTXf1OzL+pybzebnX/OeVV1xfldP2S+SvSFoIA=="},
    {"name": "alice", "key": "fRI8JeYZsOwHZzxHoxFaTKD/42Kkdbiz7x0y7Pe3bBeMf1/NIq9e47qbAGXwF57uR+XSQX4Zg4LH9/H+nOaNVg=="},
    {"name": "zoë", "key": "2LhJSO2rzHBnpWsALSz5b5Qk8fgoKWPQv9/3rZaBmY1pwDZEQtIkAEGqRvIYRHmBhNJEkgt+fS6RlMGwY5kB2w=="}
  ]
}
