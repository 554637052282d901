{
  "type": "signature",
  "version": 1,
  "scheme": "clsag",
  "ring": "a09b0a41e0425e5804068a30909735824d68d90c5378c8725ffe833e0d0f3462",
  "message": "622246c66158c30c00c02022f543309eaa85205ccbfbf9ea1adb9d5027c4b565",
  "link_by": "message",
  "proof": "DkfUeEmAbdRatqn91ctNXsPRD5FMKaxIaV+1R3CUYQEkqPTFBF7cccYESfVepbAHPAPKcVGgO0WahMp8WrE3AjMWDXm7DM/lIbE2jviwi3tPDVpsn/m2axLzWukwBVMIvhwUVj3eBK/q8PB+8U/yYdj6i053W8hU1SVq2a9CEg+7n5BzLD8QaMYHvB3Vs9zznewvPaQI20aHtdtJ4mD2KA=="
}
