name: Keywords

nodes:
  - id: keywords
    type: TASK
    task_type: KEYWORDS
    payload_tpl:
      text: "%inputs.text%" # the slot gives the transcript

# What the pipeline writes to summary.md, and the studio shows beside the video.
output:
  summary: "%context.keywords.sentence%"
  topics: "%context.keywords.words%"
