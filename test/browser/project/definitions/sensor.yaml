name: sensor
version: 1.0.0
title: Sensor watch
spec:
  capabilities:
    - { name: tally, inputProjection: '{ reading }' }
    - { name: archive, inputProjection: '{ reading }' }
    - { name: calibrate, inputProjection: '{ calibrate }' }
  bindings:
    - name: tally
      when: .reading != null
      capability: tally
      lifecycleScope: CASE
      executionMode: REINVOKED
      producedKeys: [total]
    # No worker offers this, so its messages stay in the mailbox.
    - name: archive
      when: .reading != null
      capability: archive
      lifecycleScope: CASE
      executionMode: PERSISTENT
      producedKeys: [archived]
    - name: calibrate
      when: .calibrate == true
      capability: calibrate
      producedKeys: [offset]
      executionPolicy: { retries: { maxAttempts: 1 }, onExhausted: CONTINUE }
