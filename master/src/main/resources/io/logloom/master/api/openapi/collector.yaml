# The collector's routes.

tags:
  - name: Collector
    description: Served on a collector's own port, and on the sandbox's. Bodies may be gzipped. Success means that Kafka has the events; after 429 or 503, send them again.

paths:
  /v1/logs:
    post:
      operationId: postOtlp
      tags: [Collector]
      summary: Takes an OTLP ExportLogsServiceRequest
      requestBody:
        required: true
        content:
          application/x-protobuf: {schema: {}}
          application/json: {schema: {type: object, additionalProperties: {}}}
      responses:
        '200':
          description: An ExportLogsServiceResponse. It has `partialSuccess` if some events cannot be stored; do not send them again.
          content:
            application/x-protobuf: {schema: {}}
            application/json:
              schema:
                type: object
                properties:
                  partialSuccess:
                    type: object
                    required: [rejectedLogRecords, errorMessage]
                    properties: {rejectedLogRecords: {type: string}, errorMessage: {type: string}}
        default:
          description: A google.rpc.Status, in the encoding of the request.
          content:
            application/x-protobuf: {schema: {}}
            application/json: {schema: {type: object, required: [code, message], properties: {code: {type: integer}, message: {type: string}}}}
  /v1/partition:
    get:
      operationId: findPartition
      tags: [Collector]
      summary: Says which partition a stream's new sources go to
      parameters: [{name: stream, in: query, required: true, schema: {type: string}, example: default/shop/till}]
      responses:
        '200':
          description: The answer.
          content:
            application/json: {schema: {type: object, required: [partition], properties: {partition: {type: integer}}}}
        default: {$ref: '#/components/responses/Error'}
  /v1/events:
    post:
      operationId: postEvents
      tags: [Collector]
      summary: Takes JSON objects as events
      parameters:
        - {name: namespace, in: query, schema: {type: string, default: default}}
        - {name: application, in: query, schema: {type: string}}
        - {name: program, in: query, schema: {type: string}}
        - {name: host, in: query, schema: {type: string}}
        - {name: container, in: query, schema: {type: string}}
        - {name: run, in: query, schema: {type: string}}
        - {name: instance, in: query, schema: {type: string}}
        - {name: yarn_application, in: query, schema: {type: string}}
        - name: source
          in: query
          description: With number, lets a resend be recognised.
          schema: {type: integer, format: int64}
        - name: number
          in: query
          description: The first event's number in its source.
          schema: {type: integer, format: int64}
      requestBody:
        required: true
        content:
          application/x-ndjson: {schema: {type: object, additionalProperties: {}}}
          application/json: {schema: {type: array, items: {type: object, additionalProperties: {}}}}
      responses:
        '200':
          description: Done.
          content:
            application/json: {schema: {type: object, required: [events], properties: {events: {type: integer}}}}
        default: {$ref: '#/components/responses/Error'}
  /log:
    get:
      operationId: pingCollector
      tags: [Collector]
      summary: Answers as Pulse's collector does
      responses:
        '200': {description: The answer., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: postPulseLog
      tags: [Collector]
      summary: Takes one of Pulse's events
      deprecated: true
      parameters: [{name: application, in: query, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/PulseEvent'}}}}
      responses: {'200': {$ref: '#/components/responses/PulseOk'}, default: {$ref: '#/components/responses/Error'}}
  /v2/event/{app}:
    post:
      operationId: postPulseEvent
      tags: [Collector]
      summary: Takes one of Pulse's events
      parameters: [{$ref: '#/components/parameters/pulseApp'}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/PulseEvent'}}}}
      responses: {'200': {$ref: '#/components/responses/PulseOk'}, default: {$ref: '#/components/responses/Error'}}
  /v2/events/{app}:
    post:
      operationId: postPulseEvents
      tags: [Collector]
      summary: Takes Pulse's events
      parameters: [{$ref: '#/components/parameters/pulseApp'}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/PulseEvent'}}}}
      responses: {'200': {$ref: '#/components/responses/PulseOk'}, default: {$ref: '#/components/responses/Error'}}
  /v1/json/{app}:
    post:
      operationId: postPulseObjects
      tags: [Collector]
      summary: Takes flat objects as events
      parameters: [{$ref: '#/components/parameters/pulseApp'}]
      requestBody:
        required: true
        content:
          application/json: {schema: {type: array, items: {type: object, additionalProperties: {type: string}}}}
      responses: {'200': {$ref: '#/components/responses/PulseOk'}, default: {$ref: '#/components/responses/Error'}}
  /v1/metrics:
    post:
      operationId: postPulseMetrics
      tags: [Collector]
      summary: Takes Pulse's metrics, as events with numeric fields
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [table_name, payload]
              properties:
                table_name: {type: string}
                payload:
                  type: array
                  items:
                    type: object
                    required: [ts, key, tag, value]
                    properties:
                      ts: {type: integer, format: int64, description: Epoch microseconds.}
                      key: {type: string}
                      tag: {type: string}
                      value: {type: number}
      responses: {'200': {$ref: '#/components/responses/PulseOk'}, default: {$ref: '#/components/responses/Error'}}

components:
  schemas:
    CollectorEntry:
      type: object
      required: [url, host, pid, syslog, events, refusedRequests, droppedEvents, problems]
      properties:
        url: {type: string}
        instance: {type: integer}
        container: {type: string}
        host: {type: string}
        pid: {type: integer, format: int64}
        syslog: {type: array, items: {type: string}}
        events: {type: integer, format: int64}
        refusedRequests: {type: integer, format: int64}
        droppedEvents: {type: integer, format: int64}
        problems: {type: array, items: {type: string}}
    PulseEvent:
      type: object
      required: [category, timestamp, level, message, threadName]
      properties:
        category: {type: string}
        timestamp: {type: string}
        level: {type: string}
        message: {type: string}
        threadName: {type: string}
        throwable: {type: string}
        application: {type: string}
        properties: {type: object, additionalProperties: {type: string}}
  responses:
    PulseOk: {description: 'The word ok, without quotes.', content: {application/json: {}}}
  parameters:
    pulseApp: {name: app, in: path, required: true, schema: {type: string}}
