# Status, storage and repair.

tags:
  - name: Operations
    description: Status, storage and repair.

paths:
  /v3/status:
    get:
      operationId: getStatus
      tags: [Operations]
      summary: The savers, their lag, and what is wrong
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [status, requested, savers, partitions, gaps, problems, pipelines, collectors, agents]
                properties:
                  status: {$ref: '#/components/schemas/Health'}
                  application: {type: string}
                  requested: {type: integer}
                  savers: {type: array, items: {$ref: '#/components/schemas/Saver'}}
                  partitions: {type: array, items: {$ref: '#/components/schemas/Partition'}}
                  gaps:
                    type: array
                    items:
                      type: object
                      required: [id, partition, from, until, reason, acknowledged]
                      properties:
                        id: {type: string}
                        acknowledged: {type: boolean}
                        partition: {type: integer}
                        from: {type: string, format: date-time}
                        until: {type: string, format: date-time}
                        reason: {type: string}
                  problems: {type: array, items: {type: string}}
                  pipelines: {type: array, items: {$ref: '#/components/schemas/Pipeline'}}
                  collectors: {type: array, items: {$ref: '#/components/schemas/CollectorEntry'}}
                  agents: {type: array, items: {$ref: '#/components/schemas/Agent'}}
        default: {$ref: '#/components/responses/Error'}
  /v3/gaps/acknowledge:
    post:
      operationId: acknowledgeGaps
      tags: [Operations]
      summary: Accepts losses, so that reads no longer report them
      parameters:
        - {name: id, in: query, description: As in the status., schema: {type: array, items: {type: string}}}
        - {name: all, in: query, description: 'Every gap that there is now, in place of ids.', schema: {type: boolean, default: false}}
      responses:
        '200':
          description: The ids that had not been acknowledged before.
          content:
            application/json:
              schema: {type: object, required: [acknowledged], properties: {acknowledged: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /metrics:
    get:
      operationId: prometheusMetrics
      tags: [Operations]
      summary: Metrics in Prometheus's text format
      responses:
        '200': {description: The answer., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/publisher:
    get:
      operationId: getPublisherSettings
      tags: [Operations]
      summary: What a publisher has to know
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/doctor:
    post:
      operationId: doctor
      tags: [Operations]
      summary: Checks each dependency, and sends canaries from end to end
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [findings]
                properties:
                  findings:
                    type: array
                    items:
                      type: object
                      required: [check, ok, detail]
                      properties:
                        check: {type: string}
                        ok: {type: boolean}
                        detail: {type: string}
                        remedy: {type: string}
        default: {$ref: '#/components/responses/Error'}
  /v3/topic/adopt:
    post:
      operationId: adoptTopic
      tags: [Operations]
      summary: Says that nothing but this installation reads Kafka's topic, so it can be trimmed
      parameters:
      - {name: dryRun, in: query, description: Changes nothing., schema: {type: boolean}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [topic, ours, records]
                properties:
                  topic: {type: string}
                  ours: {type: boolean}
                  records: {type: integer}
        default: {$ref: '#/components/responses/Error'}
  /v3/flush:
    post:
      operationId: flush
      tags: [Operations]
      summary: Seals everything received so far
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {type: object, required: [partitions], properties: {partitions: {type: integer}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/verify:
    post:
      operationId: verify
      tags: [Operations]
      summary: Checks the files against the checkpoints
      parameters:
        - name: repair
          in: query
          description: First rebuilds checkpoints that are lost, and damaged lists and level counts.
          schema: {type: boolean, default: false}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [files, recentFiles, events, sealedBytes, problems, repaired, repairs]
                properties:
                  files: {type: integer, format: int64}
                  recentFiles: {type: integer, format: int64}
                  events: {type: integer, format: int64}
                  sealedBytes: {type: integer, format: int64}
                  problems: {type: array, items: {type: string}}
                  repaired: {description: The partitions whose checkpoints were rebuilt., type: array, items: {type: integer}}
                  repairs: {description: Sentences that say what else was repaired., type: array, items: {type: string}}
        default: {$ref: '#/components/responses/Error'}
  /v3/usage:
    get:
      operationId: getUsage
      tags: [Operations]
      summary: The stored streams, largest first
      parameters: [{$ref: '#/components/parameters/anyScope'}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [streams, notices]
                properties:
                  notices: {$ref: '#/components/schemas/Notices'}
                  hints: {$ref: '#/components/schemas/Hints'}
                  streams:
                    type: array
                    items:
                      type: object
                      required: [stream, events, bytes, firstReceived, days]
                      properties:
                        stream: {type: string}
                        events: {type: integer, format: int64}
                        bytes: {type: integer, format: int64}
                        firstReceived: {type: string, format: date-time}
                        days: {type: integer}
        default: {$ref: '#/components/responses/Error'}
  /v3/retention:
    get:
      operationId: getRetention
      tags: [Operations]
      summary: How many days events are kept
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [days, rules]
                properties:
                  days: {type: integer}
                  rules:
                    type: array
                    items:
                      type: object
                      required: [scope, days]
                      properties: {scope: {type: string}, days: {type: integer}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: setRetention
      tags: [Operations]
      summary: Sets a scope's retention
      parameters:
        - {$ref: '#/components/parameters/scope'}
        - {name: days, in: query, required: true, schema: {type: integer}}
        - name: new
          in: query
          description: Accepts a scope that has not logged yet, and has nearly the name of one that has.
          schema: {type: boolean, default: false}
        - {$ref: '#/components/parameters/dryRun'}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Removal'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/retention/reset:
    post:
      operationId: resetRetention
      tags: [Operations]
      summary: Removes a scope's rule
      parameters: [{$ref: '#/components/parameters/scope'}, {$ref: '#/components/parameters/dryRun'}]
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Removal'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/delete:
    post:
      operationId: deleteEvents
      tags: [Operations]
      summary: Deletes a scope's events
      parameters:
        - {$ref: '#/components/parameters/scope'}
        - {name: until, in: query, description: Only those received before this time., schema: {type: string}}
        - {$ref: '#/components/parameters/dryRun'}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Removal'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/schema:
    get:
      operationId: getSchema
      tags: [Operations]
      summary: Statements that define the sealed logs as a table
      parameters:
        - {name: engine, in: query, required: true, schema: {type: string, enum: [spark, hive, trino]}, example: spark}
        - {name: database, in: query, schema: {type: string, default: default}}
        - {name: table, in: query, schema: {type: string, default: logs}}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [location, statements]
                properties: {location: {type: string}, statements: {type: string}}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    Saver:
      type: object
      required: [instance, host, pid, partitions]
      properties:
        instance: {type: integer}
        container: {type: string}
        host: {type: string}
        pid: {type: integer, format: int64}
        partitions: {type: array, items: {type: integer}}
    Partition:
      type: object
      required: [partition, endOffset, lag, lagEvents, lagSeconds, droppedEvents, badRecords]
      properties:
        partition: {type: integer}
        saver: {type: integer}
        endOffset: {type: integer, format: int64}
        lag: {type: integer, format: int64, description: Kafka records that are not in files yet.}
        lagEvents: {type: integer, format: int64}
        lagSeconds: {type: number}
        droppedEvents: {type: integer, format: int64}
        badRecords: {type: integer, format: int64}
        lastBadRecord: {type: string}
    Removal:
      type: object
      required: [done, events, bytes, notices]
      properties:
        done: {type: boolean}
        events: {type: integer, format: int64, description: Saved or not.}
        bytes: {type: integer, format: int64, description: Of the files' parts that go whole.}
        hints: {$ref: '#/components/schemas/Hints'}
        notices: {$ref: '#/components/schemas/Notices'}
  parameters:
    dryRun:
      name: dryRun
      in: query
      description: Only says what would be removed.
      schema: {type: boolean, default: false}
