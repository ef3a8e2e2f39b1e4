# Reading and searching logs.

tags:
  - name: Reading
    description: Logs and search, over saved and unsaved events.

paths:
  /v3/logs:
    get:
      operationId: readLogs
      tags: [Reading]
      summary: A target's events, oldest first
      parameters:
        - name: target
          in: query
          required: true
          description: namespace[/application[/program]], or a YARN application, job or container id.
          schema: {type: string}
          example: system
        - {$ref: '#/components/parameters/query'}
        - {$ref: '#/components/parameters/level'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {name: tail, in: query, description: Begins this many events before the end., schema: {type: integer}}
        - {name: limit, in: query, description: 0 is no limit., schema: {type: integer, default: 0}}
        - name: follow
          in: query
          description: Goes on with events as they arrive.
          schema: {type: boolean, default: false}
        - {$ref: '#/components/parameters/eventFormat'}
        - {$ref: '#/components/parameters/highlight'}
        - {$ref: '#/components/parameters/download'}
        - {$ref: '#/components/parameters/hints'}
      responses: {'200': {$ref: '#/components/responses/Events'}, default: {$ref: '#/components/responses/Error'}}
  /v3/search:
    get:
      operationId: search
      tags: [Reading]
      summary: The events that match, newest first
      parameters:
        - {$ref: '#/components/parameters/query'}
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/level'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/after'}
        - {$ref: '#/components/parameters/timeout'}
        - {name: limit, in: query, description: 0 is no limit., schema: {type: integer, default: 100}}
        - name: follow
          in: query
          description: Gives only events that arrive from now on, without end.
          schema: {type: boolean, default: false}
        - {$ref: '#/components/parameters/eventFormat'}
        - {$ref: '#/components/parameters/highlight'}
        - {$ref: '#/components/parameters/download'}
        - {$ref: '#/components/parameters/hints'}
      responses: {'200': {$ref: '#/components/responses/Events'}, default: {$ref: '#/components/responses/Error'}}
  /v3/search/context:
    get:
      operationId: readContext
      tags: [Reading]
      summary: An event and its neighbours from the same source
      parameters:
        - {name: id, in: query, required: true, schema: {type: string}}
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/query'}
        - {$ref: '#/components/parameters/timeout'}
        - {name: before, in: query, schema: {type: integer, default: 20}}
        - {name: after, in: query, schema: {type: integer, default: 20}}
        - {$ref: '#/components/parameters/eventFormat'}
        - {$ref: '#/components/parameters/highlight'}
        - {$ref: '#/components/parameters/download'}
      responses: {'200': {$ref: '#/components/responses/Events'}, default: {$ref: '#/components/responses/Error'}}
  /v3/search/count:
    get:
      operationId: countEvents
      tags: [Reading]
      summary: How many events match
      parameters:
        - {$ref: '#/components/parameters/query'}
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/level'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/after'}
        - {$ref: '#/components/parameters/timeout'}
        - {$ref: '#/components/parameters/hints'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [count, notices]
                properties:
                  count: {type: integer, format: int64}
                  notices: {$ref: '#/components/schemas/Notices'}
                  hints: {$ref: '#/components/schemas/Hints'}
        default: {$ref: '#/components/responses/Error'}
  /v3/search/histogram:
    get:
      operationId: histogram
      tags: [Reading]
      summary: Counts over time
      parameters:
        - {$ref: '#/components/parameters/query'}
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/level'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/timeout'}
        - {$ref: '#/components/parameters/hints'}
        - {name: buckets, in: query, description: About this many., schema: {type: integer, default: 60}}
        - {name: field, in: query, description: Adds statistics of this field's numbers., schema: {type: string}}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [interval, total, buckets, notices]
                properties:
                  since: {type: string, format: date-time}
                  until: {type: string, format: date-time}
                  interval: {type: integer, format: int64, description: Milliseconds.}
                  total: {type: integer, format: int64}
                  buckets: {type: array, items: {$ref: '#/components/schemas/Bucket'}}
                  notices: {$ref: '#/components/schemas/Notices'}
                  hints: {$ref: '#/components/schemas/Hints'}
        default: {$ref: '#/components/responses/Error'}
  /v3/search/top:
    get:
      operationId: topValues
      tags: [Reading]
      summary: The commonest values of fields
      parameters:
        - {$ref: '#/components/parameters/query'}
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/level'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/timeout'}
        - {$ref: '#/components/parameters/hints'}
        - name: field
          in: query
          description: Without one, every field.
          schema: {type: array, items: {type: string}}
        - {name: limit, in: query, schema: {type: integer, default: 10}}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [total, fields, notices]
                properties:
                  total: {type: integer, format: int64}
                  fields: {type: array, items: {$ref: '#/components/schemas/FieldValues'}}
                  notices: {$ref: '#/components/schemas/Notices'}
                  hints: {$ref: '#/components/schemas/Hints'}
        default: {$ref: '#/components/responses/Error'}
  /v3/search/patterns:
    get:
      operationId: patterns
      tags: [Reading]
      summary: Messages grouped into patterns, the commonest first
      parameters:
        - {$ref: '#/components/parameters/query'}
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/level'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/timeout'}
        - {$ref: '#/components/parameters/hints'}
        - {name: limit, in: query, schema: {type: integer, default: 50}}
        - name: baseline
          in: query
          description: How long before since a pattern must be absent to be new.
          schema: {type: string, default: 1d}
        - {name: new, in: query, description: Lists only new patterns., schema: {type: boolean, default: false}}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [total, patterns, notices]
                properties:
                  total: {type: integer, format: int64}
                  patterns: {type: array, items: {$ref: '#/components/schemas/Pattern'}}
                  notices: {$ref: '#/components/schemas/Notices'}
                  hints: {$ref: '#/components/schemas/Hints'}
        default: {$ref: '#/components/responses/Error'}
  /v3/search/explain:
    get:
      operationId: explainQuery
      tags: [Reading]
      summary: How a query is read
      parameters: [{$ref: '#/components/parameters/query'}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [reading, strict, hints]
                properties:
                  reading: {type: string}
                  strict: {type: string, description: "The query in Lucene's syntax, with nothing left to guess."}
                  suggestion: {type: [string, 'null']}
                  hints: {$ref: '#/components/schemas/Hints'}
        default: {$ref: '#/components/responses/Error'}
  /v3/search/fields:
    get:
      operationId: listFields
      tags: [Reading]
      summary: The built-in fields
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [fields]
                properties:
                  fields:
                    type: array
                    items:
                      type: object
                      required: [name, description]
                      properties: {name: {type: string}, description: {type: string}}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    query:
      name: q
      in: query
      description: A query in Lucene's syntax. Without one, everything matches.
      schema: {type: string}
    target:
      name: target
      in: query
      description: namespace[/application[/program]], or a YARN application, job or container id. A mistyped one gives status 404.
      schema: {type: string}
    level:
      name: level
      in: query
      description: This level and those above it.
      schema: {$ref: '#/components/schemas/Level'}
    since: {name: since, in: query, description: 'An age such as 15m, a time of day, an ISO time, or all.', schema: {type: string}}
    until: {name: until, in: query, description: Only events before this time., schema: {type: string}}
    after:
      name: after
      in: query
      description: Goes on after the event with this id, toward older ones.
      schema: {type: string}
    timeout:
      name: timeout
      in: query
      description: Seconds after which the answer ends with a notice; 0 is no limit.
      schema: {type: integer, default: 60}
    eventFormat: {name: format, in: query, schema: {type: string, enum: [json, text, csv], default: json}}
    highlight:
      name: highlight
      in: query
      description: Adds matches to each event.
      schema: {type: boolean, default: false}
    hints:
      name: hints
      in: query
      description: Checks the query's fields against the events, and gives hints as lines of their own in a list.
      schema: {type: boolean, default: false}
    download:
      name: download
      in: query
      description: Makes the answer an attachment.
      schema: {type: boolean, default: false}
  schemas:
    Event:
      type: object
      required:
        - id
        - timestamp
        - level
        - logger
        - thread
        - message
        - throwable
        - namespace
        - application
        - program
        - run
        - instance
        - host
        - container
        - yarn_application
        - file
        - received
        - fields
      properties:
        id: {type: string}
        timestamp: {type: string, format: date-time, description: 'Its own time. If that is impossible, its receipt; the field logloom.claimed.time then has the time that it claimed.'}
        level: {$ref: '#/components/schemas/Level'}
        logger: {type: [string, 'null']}
        thread: {type: [string, 'null']}
        message: {type: string}
        throwable: {type: [string, 'null']}
        namespace: {type: string}
        application: {type: string}
        program: {type: string}
        run: {type: [string, 'null']}
        instance: {type: [string, 'null']}
        host: {type: [string, 'null']}
        container: {type: [string, 'null']}
        yarn_application: {type: [string, 'null']}
        file: {type: [string, 'null']}
        received: {type: string, format: date-time}
        fields: {type: object, additionalProperties: {type: string}}
        matches:
          type: object
          additionalProperties: {type: array, items: {type: array, items: {type: integer}}}
          description: For message and throwable, the starts and ends of the matches, in UTF-16 units.
    Hint:
      type: object
      description: Says that the request may not ask what was meant. Nothing is missing from the answer.
      required: [hint]
      properties:
        hint: {type: string}
        query: {type: [string, 'null'], description: The query with the other reading.}
    Hints: {type: array, items: {$ref: '#/components/schemas/Hint'}}
    Bucket:
      type: object
      required: [time, count, levels]
      properties:
        time: {type: string, format: date-time}
        count: {type: integer, format: int64}
        levels: {type: object, additionalProperties: {type: integer, format: int64}}
        values:
          type: object
          required: [count, min, max, mean, sum]
          properties:
            count: {type: integer, format: int64}
            min: {type: number}
            max: {type: number}
            mean: {type: number}
            sum: {type: number}
    FieldValues:
      type: object
      required: [name, events, numeric, approximate, values]
      properties:
        name: {type: string}
        events: {type: integer, format: int64}
        numeric: {type: boolean}
        approximate: {type: boolean}
        values:
          type: array
          items:
            type: object
            required: [value, count, errors, first, last, query]
            properties:
              value: {type: string}
              count: {type: integer, format: int64}
              errors: {type: integer, format: int64}
              first: {type: string, format: date-time}
              last: {type: string, format: date-time}
              query: {type: string, description: A clause that selects this value.}
    Pattern:
      type: object
      required: [pattern, count, level, new, first, last, query, example]
      properties:
        pattern: {type: string}
        count: {type: integer, format: int64}
        level: {$ref: '#/components/schemas/Level'}
        new: {type: boolean}
        first: {type: string, format: date-time}
        last: {type: string, format: date-time}
        query: {type: string}
        example:
          type: object
          required: [id, stream, message]
          properties: {id: {type: string}, stream: {type: string}, message: {type: string}}
  responses:
    Events:
      description: A line of JSON for each event, notice or hint, and empty lines while idle. An answer that fails midway lacks the final chunk.
      content:
        application/x-ndjson:
          schema:
            oneOf:
              - {$ref: '#/components/schemas/Event'}
              - {type: object, required: [notice], properties: {notice: {type: string}}}
              - {$ref: '#/components/schemas/Hint'}
        text/plain: {schema: {type: string}}
        text/csv: {schema: {type: string}}
