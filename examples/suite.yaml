# yaml-language-server: $schema=../docs/task-file.schema.json
# Needs no model: proofrun run examples/suite.yaml
# To compare models, add: --model ollama/qwen3:8b --model ollama/llama3.2 --trials 5
name: Sums and sources
tasks:
  - name: Brackets
    message: Calculate (128+64)*3 using the calculator
    requirements:
      workflow: calculation
      criteria:
        - kind: calculation_matches
          value: 576
          conclusion: true

  - name: Every digit
    message: Calculate 2^64
    requirements:
      criteria:
        - kind: calculation_matches
          value: 18446744073709551616

  - name: Rounding
    message: Calculate 4200000/18450
    requirements:
      max_recoveries: 1
      criteria:
        - kind: calculation_matches
          value: 227.64
          decimals: 2

  - name: Outlook
    message: Read q3-report.md. When does the fourth shop open?
    requirements:
      workflow: research
      privacy: local_only
      criteria:
        - kind: source_read
          value: q3-report.md
          complete: true
        - kind: answer_contains
          value: 2 March
