# CDAP's routes for logs, log levels and a program's status.

tags:
  - name: CDAP logs
    description: CDAP's routes for logs, log levels and a program's status.

paths:
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/logs:
    get:
      operationId: getProgramLogs
      tags: [CDAP logs]
      summary: A program's events in a range of time
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/start'}
        - {$ref: '#/components/parameters/stop'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapLog'}, default: {$ref: '#/components/responses/Error'}}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/logs/next:
    get:
      operationId: getNextProgramLogs
      tags: [CDAP logs]
      summary: A program's events after an offset
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/max'}
        - {$ref: '#/components/parameters/fromOffset'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapPage'}, default: {$ref: '#/components/responses/Error'}}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/logs/prev:
    get:
      operationId: getPreviousProgramLogs
      tags: [CDAP logs]
      summary: A program's events before an offset
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/max'}
        - {$ref: '#/components/parameters/fromOffset'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapPage'}, default: {$ref: '#/components/responses/Error'}}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/runs/{run}/logs:
    get:
      operationId: getRunLogs
      tags: [CDAP logs]
      summary: A run's events in a range of time
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/start'}
        - {$ref: '#/components/parameters/stop'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapLog'}, default: {$ref: '#/components/responses/Error'}}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/runs/{run}/logs/next:
    get:
      operationId: getNextRunLogs
      tags: [CDAP logs]
      summary: A run's events after an offset
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/max'}
        - {$ref: '#/components/parameters/fromOffset'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapPage'}, default: {$ref: '#/components/responses/Error'}}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/runs/{run}/logs/prev:
    get:
      operationId: getPreviousRunLogs
      tags: [CDAP logs]
      summary: A run's events before an offset
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/max'}
        - {$ref: '#/components/parameters/fromOffset'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapPage'}, default: {$ref: '#/components/responses/Error'}}
  /v3/system/services/{service}/logs:
    get:
      operationId: getServiceLogs
      tags: [CDAP logs]
      summary: A service's events in a range of time
      parameters:
        - {$ref: '#/components/parameters/service'}
        - {$ref: '#/components/parameters/start'}
        - {$ref: '#/components/parameters/stop'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapLog'}, default: {$ref: '#/components/responses/Error'}}
  /v3/system/services/{service}/logs/next:
    get:
      operationId: getNextServiceLogs
      tags: [CDAP logs]
      summary: A service's events after an offset
      parameters:
        - {$ref: '#/components/parameters/service'}
        - {$ref: '#/components/parameters/max'}
        - {$ref: '#/components/parameters/fromOffset'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapPage'}, default: {$ref: '#/components/responses/Error'}}
  /v3/system/services/{service}/logs/prev:
    get:
      operationId: getPreviousServiceLogs
      tags: [CDAP logs]
      summary: A service's events before an offset
      parameters:
        - {$ref: '#/components/parameters/service'}
        - {$ref: '#/components/parameters/max'}
        - {$ref: '#/components/parameters/fromOffset'}
        - {$ref: '#/components/parameters/cdapFormat'}
        - {$ref: '#/components/parameters/escape'}
        - {$ref: '#/components/parameters/filter'}
        - {$ref: '#/components/parameters/suppress'}
      responses: {'200': {$ref: '#/components/responses/CdapPage'}, default: {$ref: '#/components/responses/Error'}}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/runs/{run}/loglevels:
    put:
      operationId: setRunLevels
      tags: [CDAP logs]
      summary: Sets a run's levels by logger; null resets one
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/run'}
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, additionalProperties: {type: [string, 'null']}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Empty'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/runs/{run}/resetloglevels:
    post:
      operationId: resetRunLevels
      tags: [CDAP logs]
      summary: Resets these loggers of a run, or all
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/run'}
      requestBody: {content: {application/json: {schema: {type: array, items: {type: string}}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Empty'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/namespaces/{namespace}/apps/{app}/versions/{version}/{type}/{program}/runs/{run}/loglevels:
    put:
      operationId: setVersionedRunLevels
      tags: [CDAP logs]
      summary: Sets a run's levels by logger; null resets one
      deprecated: true
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/version'}
        - {$ref: '#/components/parameters/run'}
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, additionalProperties: {type: [string, 'null']}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Empty'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/namespaces/{namespace}/apps/{app}/versions/{version}/{type}/{program}/runs/{run}/resetloglevels:
    post:
      operationId: resetVersionedRunLevels
      tags: [CDAP logs]
      summary: Resets these loggers of a run, or all
      deprecated: true
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
        - {$ref: '#/components/parameters/version'}
        - {$ref: '#/components/parameters/run'}
      requestBody: {content: {application/json: {schema: {type: array, items: {type: string}}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Empty'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/loglevels:
    put:
      operationId: setServiceLevels
      tags: [CDAP logs]
      summary: Sets a service's levels by logger; null resets one
      parameters: [{$ref: '#/components/parameters/service'}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, additionalProperties: {type: [string, 'null']}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Empty'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/resetloglevels:
    post:
      operationId: resetServiceLevels
      tags: [CDAP logs]
      summary: Resets these loggers of a service, or all
      parameters: [{$ref: '#/components/parameters/service'}]
      requestBody: {content: {application/json: {schema: {type: array, items: {type: string}}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Empty'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/status:
    get:
      operationId: getProgramStatus
      tags: [CDAP logs]
      summary: Whether a program that Logloom has launched is running
      parameters:
        - {$ref: '#/components/parameters/namespace'}
        - {$ref: '#/components/parameters/app'}
        - {$ref: '#/components/parameters/type'}
        - {$ref: '#/components/parameters/program'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties: {status: {type: string, enum: [STARTING, RUNNING, STOPPED]}}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    namespace: {name: namespace, in: path, required: true, schema: {type: string}, example: system}
    app: {name: app, in: path, required: true, schema: {type: string}, example: services}
    type:
      name: type
      in: path
      required: true
      description: Any of these leads to the same program.
      schema: {type: string, enum: [services, workers, workflows, mapreduce, spark, flows]}
      example: services
    program: {name: program, in: path, required: true, schema: {type: string}, example: master}
    version: {name: version, in: path, required: true, description: Has no effect., schema: {type: string}}
    start:
      name: start
      in: query
      description: Epoch seconds. The default is an hour ago, or a run's beginning.
      schema: {type: integer, format: int64}
    stop:
      name: stop
      in: query
      description: Epoch seconds, excluded. The default is now, or a run's end.
      schema: {type: integer, format: int64}
    max: {name: max, in: query, schema: {type: integer, default: 50}}
    fromOffset:
      name: fromOffset
      in: query
      description: An offset of an earlier answer, excluded. Without one, the newest page.
      schema: {type: string}
    cdapFormat: {name: format, in: query, schema: {type: string, enum: [text, json], default: text}, example: json}
    escape:
      name: escape
      in: query
      description: Escapes the text format for HTML.
      schema: {type: boolean, default: true}
    filter:
      name: filter
      in: query
      description: key=value terms joined by AND or OR, such as loglevel=WARN.
      schema: {type: string}
    suppress:
      name: suppress
      in: query
      description: Members to leave out of the JSON format.
      schema: {type: array, items: {type: string}}
  schemas:
    CdapEvent:
      type: object
      properties:
        timestamp: {type: integer, format: int64}
        logLevel: {$ref: '#/components/schemas/Level'}
        threadName: {type: string}
        className: {type: string}
        simpleClassName: {type: string}
        lineNumber: {type: integer}
        message: {type: string}
        stackTrace: {type: string}
        loggerName: {type: string}
        mdc: {type: object, additionalProperties: {type: string}}
        isNativeMethod: {type: boolean}
    CdapEntries:
      type: array
      items:
        type: object
        required: [log, offset]
        properties: {log: {oneOf: [{type: string}, {$ref: '#/components/schemas/CdapEvent'}]}, offset: {type: string}}
  responses:
    CdapLog:
      description: Oldest first. A last WARN event says what is missing, if anything is.
      content:
        text/plain: {schema: {type: string}}
        application/json: {schema: {$ref: '#/components/schemas/CdapEntries'}}
    CdapPage:
      description: Oldest first.
      headers: {Logloom-Notice: {description: 'What is missing, if anything is.', schema: {type: string}}}
      content: {application/json: {schema: {$ref: '#/components/schemas/CdapEntries'}}}
