# Custom pipelines.

tags:
  - name: Pipelines
    description: Custom pipelines.

paths:
  /v3/pipelines:
    get:
      operationId: listPipelines
      tags: [Pipelines]
      summary: The pipelines and their states
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [pipelines, problems]
                properties:
                  pipelines: {type: array, items: {$ref: '#/components/schemas/Pipeline'}}
                  problems: {type: array, items: {type: string}}
        default: {$ref: '#/components/responses/Error'}
  /v3/pipelines/check:
    post:
      operationId: checkPipelines
      tags: [Pipelines]
      summary: Checks the master's pipeline files, or a zip of others
      parameters:
        - {name: upload, in: query, description: Checks the files of the body., schema: {type: boolean, default: false}}
      requestBody: {content: {application/zip: {schema: {}}}}
      responses:
        '200':
          description: Done.
          content: {application/json: {schema: {$ref: '#/components/schemas/CheckedPipelines'}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/pipelines/reload:
    post:
      operationId: reloadPipelines
      tags: [Pipelines]
      summary: Puts the master's pipeline files into effect
      responses:
        '200':
          description: Done.
          content: {application/json: {schema: {$ref: '#/components/schemas/CheckedPipelines'}}}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    Pipeline:
      type: object
      required: [name, file, state, savers, lag, events, bufferedBytes, missedRecords, problems, metrics]
      properties:
        name: {type: string}
        file: {type: string}
        state: {type: string, enum: [STARTING, RUNNING, FAILING]}
        savers: {type: integer}
        lag: {type: integer, format: int64}
        events: {type: integer, format: int64}
        bufferedBytes: {type: integer, format: int64}
        missedRecords: {type: integer, format: int64}
        problems: {type: array, items: {type: string}}
        metrics: {type: object, additionalProperties: {type: integer, format: int64}}
    CheckedPipelines:
      type: object
      required: [files]
      properties:
        directory: {type: string}
        files:
          type: array
          items:
            type: object
            required: [file, findings]
            properties:
              file: {type: string}
              pipeline: {type: string}
              findings:
                type: array
                items:
                  type: object
                  required: [file, line, mistake, message]
                  properties:
                    file: {type: string}
                    line: {type: integer}
                    mistake: {type: boolean}
                    message: {type: string}
        pipelines: {type: array, items: {$ref: '#/components/schemas/Pipeline'}}
