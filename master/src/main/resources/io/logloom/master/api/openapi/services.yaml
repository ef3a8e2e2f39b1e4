# CDAP's monitor API.

tags:
  - name: Services
    description: Logloom's own services, through CDAP's monitor API.

paths:
  /ping:
    get:
      operationId: ping
      tags: [Services]
      summary: Answers if the server runs
      responses:
        '200': {description: The answer., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /status:
    get:
      operationId: routerStatus
      tags: [Services]
      summary: Answers if the server runs
      responses:
        '200': {description: The answer., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services:
    get:
      operationId: listServices
      tags: [Services]
      summary: The services, by name
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [name, description, status, logs, min, max, requested, provisioned]
                  properties:
                    name: {type: string}
                    description: {type: string}
                    status: {$ref: '#/components/schemas/Health'}
                    logs: {$ref: '#/components/schemas/Health'}
                    min: {type: integer}
                    max: {type: integer}
                    requested: {type: integer}
                    provisioned: {type: integer}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/status:
    get:
      operationId: getServiceStatuses
      tags: [Services]
      summary: Each service's status
      responses:
        '200':
          description: The answer.
          content:
            application/json: {schema: {type: object, additionalProperties: {$ref: '#/components/schemas/Health'}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/status:
    get:
      operationId: getServiceStatus
      tags: [Services]
      summary: A service's status
      parameters: [{$ref: '#/components/parameters/service'}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {$ref: '#/components/schemas/Health'}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/instances:
    get:
      operationId: getInstances
      tags: [Services]
      summary: How many instances run, and how many should
      parameters: [{$ref: '#/components/parameters/service'}]
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {$ref: '#/components/schemas/Instances'}}}
        default: {$ref: '#/components/responses/Error'}
    put:
      operationId: scale
      tags: [Services]
      summary: Sets the number of instances
      parameters:
        - {$ref: '#/components/parameters/service'}
        - {name: wait, in: query, description: Returns once they run., schema: {type: boolean, default: false}}
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [instances], properties: {instances: {type: integer}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Instances'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/restart:
    post:
      operationId: restartService
      tags: [Services]
      summary: Restarts the instances one at a time, and returns when they are back
      parameters: [{$ref: '#/components/parameters/service'}]
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Instances'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/instances/{instance}/restart:
    post:
      operationId: restartInstance
      tags: [Services]
      summary: Restarts one instance, and returns when it is back
      parameters:
        - {$ref: '#/components/parameters/service'}
        - {name: instance, in: path, required: true, schema: {type: integer}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Instances'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/latest-restart:
    get:
      operationId: getLatestRestart
      tags: [Services]
      summary: How the latest restart went
      parameters: [{$ref: '#/components/parameters/service'}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [instanceIds, serviceName, startTimeInMs, endTimeInMs, status]
                properties:
                  instanceIds: {type: array, items: {type: integer}}
                  serviceName: {type: string}
                  startTimeInMs: {type: integer, format: int64}
                  endTimeInMs: {type: integer, format: int64}
                  status: {type: string, enum: [SUCCESS, FAILURE]}
        default: {$ref: '#/components/responses/Error'}
  /v3/system/services/{service}/live-info:
    get:
      operationId: getLiveInfo
      tags: [Services]
      summary: The running instances
      parameters: [{$ref: '#/components/parameters/service'}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [containers]
                properties:
                  containers:
                    type: array
                    items:
                      type: object
                      required: [type, name, instance, host]
                      properties:
                        type: {type: string}
                        name: {type: string}
                        instance: {type: integer}
                        container: {type: string}
                        host: {type: string}
                        memory: {type: integer}
                        virtualCores: {type: integer}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    service: {name: service, in: path, required: true, schema: {type: string}, example: log.saver}
  schemas:
    Instances:
      type: object
      required: [provisioned, requested]
      properties: {provisioned: {type: integer}, requested: {type: integer}}
