# Redaction, the decorators and the vault.

tags:
  - name: Redaction
    description: What is taken out of events, and who has seen the originals.

paths:
  /v3/decorators:
    get:
      operationId: getDecorators
      tags: [Redaction]
      summary: The chain of decorators
      responses: {'200': {$ref: '#/components/responses/Chain'}, default: {$ref: '#/components/responses/Error'}}
    put:
      operationId: setDecorators
      tags: [Redaction]
      summary: Replaces the steps, and answers when they are in force
      requestBody: {required: true, content: {application/yaml: {schema: {type: string}}}}
      responses: {'200': {$ref: '#/components/responses/Chain'}, default: {$ref: '#/components/responses/Error'}}
  /v3/decorators/rotate-key:
    post:
      operationId: rotateKey
      tags: [Redaction]
      summary: Makes a new key, and answers when it is in force
      responses: {'200': {$ref: '#/components/responses/Chain'}, default: {$ref: '#/components/responses/Error'}}
  /v3/search/leaks:
    get:
      operationId: listLeaks
      tags: [Redaction]
      summary: Which programs and loggers log which kinds of secret
      parameters:
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/timeout'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [leaks, notices]
                properties:
                  notices: {$ref: '#/components/schemas/Notices'}
                  hints: {$ref: '#/components/schemas/Hints'}
                  leaks:
                    type: array
                    items:
                      type: object
                      required: [stream, logger, kind, events, last, example]
                      properties:
                        stream: {type: string}
                        logger: {type: string}
                        kind: {type: string}
                        events: {type: integer, format: int64}
                        last: {type: string, format: date-time}
                        example: {type: string, description: An event's id.}
        default: {$ref: '#/components/responses/Error'}
  /v3/vault/search:
    post:
      operationId: searchVault
      tags: [Redaction]
      summary: The originals that match a query, newest first. The read is recorded
      parameters:
        - {$ref: '#/components/parameters/target'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/eventFormat'}
        - {name: limit, in: query, schema: {type: integer, default: 100}}
      requestBody: {description: The query., content: {text/plain: {schema: {type: string}}}}
      responses: {'200': {$ref: '#/components/responses/Events'}, default: {$ref: '#/components/responses/Error'}}
  /v3/vault/digests:
    post:
      operationId: digestValue
      tags: [Redaction]
      summary: The query that finds the events from which a value was taken out. The read is recorded
      requestBody: {required: true, description: The value., content: {text/plain: {schema: {type: string}}}}
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {type: object, required: [query], properties: {query: {type: string}}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/vault/reads:
    get:
      operationId: listVaultReads
      tags: [Redaction]
      summary: Who has read the vault, newest first
      parameters: [{name: limit, in: query, schema: {type: integer, default: 100}}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [reads]
                properties:
                  reads:
                    type: array
                    items:
                      type: object
                      required: [time, user, what]
                      properties: {time: {type: string, format: date-time}, user: {type: string}, what: {type: string}}
        default: {$ref: '#/components/responses/Error'}

components:
  responses:
    Chain:
      description: The latest chain.
      content:
        application/json:
          schema:
            type: object
            required: [since, key, yaml, dropped, notices]
            properties:
              since: {type: string, format: date-time}
              key: {type: string, description: The key's id.}
              yaml: {type: string, description: The steps.}
              dropped: {type: object, additionalProperties: {type: integer, format: int64}}
              notices: {$ref: '#/components/schemas/Notices'}
