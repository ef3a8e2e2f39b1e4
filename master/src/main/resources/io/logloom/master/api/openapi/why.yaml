# Why a YARN application failed.

tags:
  - name: Why
    description: Why a YARN application failed.

paths:
  /v3/why/{id}:
    get:
      operationId: why
      tags: [Why]
      summary: The state of an application, its first failure and the likely causes
      parameters:
        - name: id
          in: path
          required: true
          description: A YARN application, attempt, job or container id.
          schema: {type: string}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [application, state, stateFrom, summary, containers, causes, nodeManager, events, notices, notes]
                properties:
                  application: {type: string}
                  container: {type: string}
                  name: {type: string}
                  user: {type: string}
                  queue: {type: string}
                  stream: {type: string}
                  run: {type: string}
                  state: {type: string, enum: [FAILED, KILLED, SUCCEEDED, RUNNING, UNKNOWN]}
                  stateFrom: {type: string, enum: [yarn, run, logs]}
                  diagnostics: {type: string}
                  started: {type: string, format: date-time}
                  finished: {type: string, format: date-time}
                  summary: {type: string}
                  firstFailure: {$ref: '#/components/schemas/FailedContainer'}
                  containers: {type: array, items: {$ref: '#/components/schemas/FailedContainer'}}
                  causes: {type: array, items: {$ref: '#/components/schemas/Cause'}}
                  nodeManager: {type: array, items: {$ref: '#/components/schemas/Excerpt'}}
                  events: {type: integer, format: int64}
                  notices: {$ref: '#/components/schemas/Notices'}
                  notes: {type: array, items: {type: string}, description: 'What is left out by design, or is only good to know.'}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    FailedContainer:
      type: object
      required: [id]
      properties:
        id: {type: string}
        host: {type: string}
        exitCode: {type: integer}
        meaning: {type: string}
        diagnostics: {type: string}
        time: {type: string, format: date-time}
    Excerpt:
      type: object
      required: [id, timestamp, level, message]
      properties:
        id: {type: string}
        timestamp: {type: string, format: date-time}
        level: {$ref: '#/components/schemas/Level'}
        logger: {type: string}
        message: {type: string}
        throwable: {type: string}
        host: {type: string}
        container: {type: string}
        file: {type: string}
    Cause:
      type: object
      required: [cause, followOn, fatal, count, containers, first, last, example]
      properties:
        cause: {type: string}
        followOn: {type: boolean, description: Whether it is a consequence of another failure.}
        fatal: {type: boolean}
        count: {type: integer, format: int64}
        containers: {type: integer}
        first: {type: string, format: date-time}
        last: {type: string, format: date-time}
        example: {$ref: '#/components/schemas/Excerpt'}
