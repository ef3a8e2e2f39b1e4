# What all parts of the description share. The master joins the files of this directory.
openapi: 3.1.0

info:
  title: Logloom
  version: '3'
  description: The master's HTTP API. Times are ISO 8601 in UTC unless a route of CDAP's says otherwise. An answer's notices say what it is missing.
  license:
    name: Apache 2.0
    identifier: Apache-2.0

servers:
  - url: /

tags:
  - name: API
    description: This description.

paths:
  /v3:
    get:
      operationId: listRoutes
      tags: [API]
      summary: Every route that this server has
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {type: object, required: [routes], properties: {routes: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/openapi.json:
    get:
      operationId: describeApi
      tags: [API]
      summary: This description
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {type: object, additionalProperties: {}}}}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    Empty: {type: object}
    Level: {type: string, enum: [TRACE, DEBUG, INFO, WARN, ERROR, FATAL]}
    Health: {type: string, enum: [OK, NOTOK]}
    Notices: {description: Sentences that say what the answer is missing., type: array, items: {type: string}}
  responses:
    Error:
      description: '400: bad input. 401: not signed in. 403: refused. 404: no such thing. 413: too large. 429: too many at once, so try again. 503: something is down, so try again.'
      content:
        application/json:
          schema:
            type: object
            required: [code, message, exitStatus]
            properties:
              code: {type: string}
              message: {type: string}
              exitStatus: {type: integer, description: What a command exits with.}
              position: {type: integer, description: Where in a query the mistake is.}
