# Launching programs, and their log levels.

tags:
  - name: Programs
    description: Runs, log levels and preferences.

paths:
  /v3/runs:
    post:
      operationId: launch
      tags: [Programs]
      summary: Launches a program
      description: The body is a zip of the program's jars, its own first.
      parameters:
        - {name: namespace, in: query, schema: {type: string, default: default}}
        - {name: application, in: query, required: true, schema: {type: string}}
        - {name: program, in: query, required: true, schema: {type: string}}
        - name: main
          in: query
          required: true
          description: The main class, or a TwillRunnable.
          schema: {type: string}
        - {name: arg, in: query, schema: {type: array, items: {type: string}}}
        - {name: level, in: query, description: '[LOGGER=]LEVEL.', schema: {type: array, items: {type: string}}}
        - {name: instances, in: query, schema: {type: integer, default: 1}}
        - {name: memory, in: query, description: Megabytes for each instance., schema: {type: integer, default: 1024}}
        - {name: cores, in: query, schema: {type: integer, default: 1}}
        - {name: queue, in: query, schema: {type: string}}
        - name: user
          in: query
          description: Runs it as this user, for whom the master must be a proxy user.
          schema: {type: string}
      requestBody: {required: true, content: {application/zip: {schema: {}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listRuns
      tags: [Programs]
      summary: Runs, newest first
      parameters:
        - {name: target, in: query, description: 'A scope, a run or a YARN application.', schema: {type: string}}
        - {name: ended, in: query, description: How many that have ended., schema: {type: integer, default: 20}}
      responses:
        '200': {description: The answer., content: {application/json: {schema: {$ref: '#/components/schemas/Runs'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/runs/{run}:
    get:
      operationId: getRun
      tags: [Programs]
      summary: How a run is going, or went
      parameters: [{$ref: '#/components/parameters/run'}]
      responses:
        '200': {description: The answer., content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/runs/stop:
    post:
      operationId: stopRuns
      tags: [Programs]
      summary: Stops runs, and returns when they have ended
      parameters:
        - name: target
          in: query
          required: true
          description: namespace/application/program, a run or a YARN application.
          schema: {type: string}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Runs'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/levels:
    get:
      operationId: listLevels
      tags: [Programs]
      summary: The levels that are set
      parameters: [{$ref: '#/components/parameters/running'}]
      responses:
        '200': {description: The answer., content: {application/json: {schema: {$ref: '#/components/schemas/Levels'}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: setLevels
      tags: [Programs]
      summary: Sets levels
      parameters:
        - {$ref: '#/components/parameters/running'}
        - name: level
          in: query
          required: true
          description: '[LOGGER=]LEVEL.'
          schema: {type: array, items: {type: string}}
        - {name: for, in: query, description: 'Undoes it after this long, such as 10m.', schema: {type: string}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Levels'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/levels/current:
    get:
      operationId: pollLevels
      tags: [Programs]
      summary: 'For appenders: the levels that a JVM is to have, by logger'
      parameters:
        - {name: stream, in: query, required: true, schema: {type: string}}
        - {name: application, in: query, description: Its YARN application., schema: {type: string}}
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/levels/reset:
    post:
      operationId: resetLevels
      tags: [Programs]
      summary: Undoes what was set for these loggers, or for all
      parameters:
        - {$ref: '#/components/parameters/running'}
        - {name: logger, in: query, schema: {type: array, items: {type: string}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Levels'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/preferences:
    get:
      operationId: listPreferences
      tags: [Programs]
      summary: The levels that programs are launched with
      parameters: [{$ref: '#/components/parameters/anyScope'}]
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {$ref: '#/components/schemas/Preferences'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: setPreferences
      tags: [Programs]
      summary: Sets preferences
      parameters:
        - {$ref: '#/components/parameters/scope'}
        - name: set
          in: query
          required: true
          description: system.log.level[.LOGGER]=LEVEL.
          schema: {type: array, items: {type: string}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Preferences'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/preferences/reset:
    post:
      operationId: resetPreferences
      tags: [Programs]
      summary: Removes these preferences, or all of a scope
      parameters:
        - {$ref: '#/components/parameters/scope'}
        - {name: key, in: query, schema: {type: array, items: {type: string}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Preferences'}}}}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    Run:
      type: object
      required: [run, stream, instances, startedAt, status, exits, reason]
      properties:
        run: {type: string}
        stream: {type: string}
        application: {type: string, description: Its YARN application.}
        instances: {type: integer}
        startedAt: {type: string, format: date-time}
        status: {type: string, enum: [PENDING, RUNNING, SUCCEEDED, FAILED, STOPPED]}
        exits:
          type: array
          items:
            type: object
            required: [instance, status]
            properties: {instance: {type: integer}, container: {type: string}, status: {type: integer}}
        reason: {type: string}
    Runs: {type: object, required: [runs], properties: {runs: {type: array, items: {$ref: '#/components/schemas/Run'}}}}
    Threshold: {type: string, enum: [TRACE, DEBUG, INFO, WARN, ERROR, FATAL, 'OFF']}
    Levels:
      type: object
      required: [levels]
      properties:
        levels:
          type: array
          items:
            type: object
            required: [stream, logger, level, origin]
            properties:
              stream: {type: string}
              run: {type: string}
              logger: {type: string}
              level: {$ref: '#/components/schemas/Threshold'}
              origin: {type: string, enum: [launch, set]}
              until: {type: string, format: date-time}
    Preferences:
      type: object
      required: [preferences]
      properties:
        preferences:
          type: array
          items:
            type: object
            required: [scope, key, value]
            properties: {scope: {type: string}, key: {type: string}, value: {$ref: '#/components/schemas/Threshold'}}
  parameters:
    running:
      name: target
      in: query
      required: true
      description: A service's name, namespace/application/program, a run or a YARN application.
      schema: {type: string}
      example: log.saver
    scope:
      name: scope
      in: query
      required: true
      description: namespace[/application[/program]].
      schema: {type: string}
    anyScope: {name: scope, in: query, description: 'namespace[/application[/program]].', schema: {type: string}}
    run: {name: run, in: path, required: true, schema: {type: string}}
