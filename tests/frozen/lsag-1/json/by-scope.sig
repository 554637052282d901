{
  "type": "signature",
  "version": 1,
  "scheme": "lsag",
  "ring": "c522926fbf54237ffdba6e032f1d09e2b023a8d2f1ab029f7ae1af450c771994",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "scope",
  "scope": "élection-2027",
  "proof": "POvwcy31gCmTlGrmylW3MIDn2bAz5SjH8zFzgBgJwAPXRZ5xy93jXIwccdYPTTFSJPJyqrD02rzFIaV5PsIWB15S6QxHNXU+i6xQQrUCwJhQmVQcnEW83aIOwITgZZcMv87aEakN9nLrqtkYzJAqa8XoL9yIXoXiwcdnQ97TngZX+JcFmOWCUlZ+lvAJE/hmwQIZ0q82YMwUHmSUnaqcAw=="
}
