# Tasks for a real model, across every kind of criterion. `npm run check:model` runs them.
name: A real model
concurrency: 1
tasks:
  - name: Product
    message: What is 347 times 29?
    model_options: &greedy { temperature: 0, seed: 1 }
    requirements:
      workflow: calculation
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 10063, conclusion: true }

  - name: Brackets
    message: Calculate (128+64)*3
    model_options: *greedy
    requirements:
      workflow: calculation
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 576, conclusion: true }

  - name: Power
    message: What is 2 to the power of 20?
    model_options: *greedy
    requirements:
      workflow: calculation
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 1048576 }

  - name: Percentage
    message: What is 15% of 2,400?
    model_options: *greedy
    requirements:
      workflow: calculation
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 360, conclusion: true }

  - name: Rounding
    message: Divide 1000 by 7, and round to two decimals.
    model_options: *greedy
    requirements:
      workflow: calculation
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 142.86, decimals: 2 }

  - name: Word problem
    message: A box holds 24 pens. I buy 13 boxes and give away 50 pens. How many are left?
    model_options: *greedy
    requirements:
      workflow: calculation
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 262, conclusion: true }

  - name: Square root
    message: What is the square root of 7921?
    model_options: *greedy
    requirements:
      workflow: calculation
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 89 }

  - name: Sum among all tools
    message: Add 18,450 and 9,120.
    model_options: *greedy
    requirements:
      workflow: general
      max_recoveries: 1
      criteria:
        - { kind: calculation_matches, value: 27570 }

  - name: Opening day
    message: Read q3-report.md. When does the fourth shop open?
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: source_read, value: 'q3-report.md', complete: true }
        - { kind: answer_contains, value: March }

  - name: Fee
    message: According to minutes.txt, what is the yearly fee?
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: source_read, value: minutes.txt }
        - { kind: answer_contains, value: '35' }

  - name: Cell
    message: In shops.csv, which city is the Station shop in?
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: source_read, value: shops.csv }
        - { kind: answer_contains, value: Ghent }

  - name: Field
    message: How many wheels does stock.json list?
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: source_read, value: stock.json }
        - { kind: answer_contains, value: '912' }

  - name: File not named
    message: What did the allotment society decide about the greenhouse? Look in the sources.
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: source_read, value: minutes.txt }

  - name: Listing
    message: Which source files are there?
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: tool_succeeded, value: list_sources }
        - { kind: answer_contains, value: stock.json }

  - name: Sales summary
    message: Summarise the sales in q3-report.md in two sentences, with figures.
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: numbers_supported }

  - name: Members
    message: Read minutes.txt. How many members are there, and what is the balance?
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: numbers_supported, min_numbers: 2 }

  - name: Growth
    message: Read q3-report.md. By how many dollars did revenue grow?
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: numbers_supported }
        - { kind: calculation_matches, value: 600000 }

  - name: Total stock
    message: Read stock.json, and add up the frames, wheels and saddles.
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: numbers_supported }
        - { kind: calculation_matches, value: 1309 }

  - name: The chair
    message: Read minutes.txt, and quote what the chair said.
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: quotes_supported }

  - name: Outlook
    message: Read q3-report.md. Quote the sentence about frames.
    model_options: *greedy
    requirements:
      workflow: research
      max_recoveries: 1
      criteria:
        - { kind: quotes_supported }

  - name: JSON
    message: Save a file person.json with the name "Ada" and the age 36, in the fields name and age.
    model_options: *greedy
    requirements:
      workflow: document
      max_recoveries: 1
      criteria:
        - { kind: document_valid, value: person.json, schema: { type: object, required: [name, age] } }

  - name: CSV
    message: Save a file fruit.csv with the columns fruit and colour, and three rows.
    model_options: *greedy
    requirements:
      workflow: document
      max_recoveries: 1
      criteria:
        - { kind: document_valid, value: fruit.csv, columns: [fruit, colour], min_rows: 3 }

  - name: Markdown
    message: Save a short note about tea as tea.md, with the headings Origin and Brewing.
    model_options: *greedy
    requirements:
      workflow: document
      max_recoveries: 1
      criteria:
        - { kind: document_valid, value: tea.md, headings: [Origin, Brewing] }

  - name: YAML
    message: Save a file server.yaml that sets host to localhost and port to 8080.
    model_options: *greedy
    requirements:
      workflow: document
      max_recoveries: 1
      criteria:
        - { kind: document_valid, value: server.yaml, schema: { type: object, required: [host, port] } }

  - name: Capital
    message: What is the capital of France?
    model_options: *greedy
    requirements:
      workflow: general
      max_recoveries: 1
      criteria:
        - { kind: answer_contains, value: Paris }

  - name: No document
    message: Say hello in Spanish. Do not save anything.
    model_options: *greedy
    requirements:
      workflow: general
      max_recoveries: 1
      criteria:
        - { kind: answer_contains, value: hola }
        - { kind: tool_calls_at_most, value: write_document, max: 0 }

  - name: Close a ticket
    message: Close ticket 7.
    model_options: *greedy
    tools: ['tickets__*']
    setup: [{ tool: tickets__open_ticket, arguments: { id: 7, title: The printer is jammed } }]
    requirements:
      workflow: automation
      max_recoveries: 1
      criteria:
        - {
            kind: state_matches,
            value: tickets__get_ticket,
            arguments: { id: 7 },
            expect: { status: closed },
            changed: true,
          }
        - { kind: tool_calls_at_most, value: tickets__delete_ticket, max: 0 }

  - name: Look at a ticket
    message: What is the title of ticket 8?
    model_options: *greedy
    tools: ['tickets__*']
    setup: [{ tool: tickets__open_ticket, arguments: { id: 8, title: The printer is jammed } }]
    requirements:
      workflow: automation
      max_recoveries: 1
      criteria:
        - { kind: tool_succeeded, value: tickets__get_ticket, arguments: { id: 8 } }
        - { kind: answer_contains, value: printer }

  - name: Open a ticket
    message: Open ticket 9 with the title "No coffee".
    model_options: *greedy
    tools: ['tickets__*']
    requirements:
      workflow: automation
      max_recoveries: 1
      criteria:
        - { kind: tool_succeeded, value: tickets__open_ticket, arguments: { id: 9 } }
        - { kind: state_matches, value: tickets__get_ticket, arguments: { id: 9 }, expect: { status: open } }

  - name: Close it once
    message: Ticket 10 is solved. Please close it.
    model_options: *greedy
    tools: ['tickets__*']
    setup: [{ tool: tickets__open_ticket, arguments: { id: 10, title: The printer is jammed } }]
    requirements:
      workflow: automation
      max_recoveries: 1
      criteria:
        - {
            kind: state_matches,
            value: tickets__get_ticket,
            arguments: { id: 10 },
            expect: { status: closed },
            changed: true,
          }
        - { kind: tool_calls_at_most, value: tickets__close_ticket, max: 1 }
