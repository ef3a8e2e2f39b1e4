# CDAP's metrics API.

tags:
  - name: Metrics
    description: Counts of events by level, through CDAP's metrics API.

paths:
  /v3/metrics/query:
    post:
      operationId: queryMetrics
      tags: [Metrics]
      summary: Counts over time, or totals
      description: With no parameters, the body is a batch of queries, and the answer has the same ids.
      parameters:
        - name: metric
          in: query
          description: system.app.log.LEVEL or system.services.log.LEVEL. Required unless the body is a batch.
          schema: {type: array, items: {type: string}}
          example: [system.services.log.info]
        - {$ref: '#/components/parameters/tag'}
        - {name: groupBy, in: query, schema: {type: array, items: {type: string}}}
        - {name: start, in: query, description: 'Epoch seconds, or like now-2h+30s.', schema: {type: string}}
        - {name: end, in: query, description: 'Epoch seconds, or like now-2h+30s.', schema: {type: string}}
        - {name: count, in: query, description: A number of intervals., schema: {type: integer}}
        - {name: resolution, in: query, schema: {type: string, enum: [1s, 1m, 1h, auto], default: auto}}
        - name: aggregate
          in: query
          description: Gives totals, as does a query with no time.
          schema: {type: boolean, default: false}
        - {name: interpolate, in: query, schema: {type: string, enum: [step, linear]}}
        - {name: maxInterpolateGap, in: query, description: Seconds., schema: {type: integer, format: int64}}
      requestBody:
        content:
          application/json: {schema: {type: object, additionalProperties: {$ref: '#/components/schemas/MetricQuery'}}}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                anyOf:
                  - {$ref: '#/components/schemas/MetricAnswer'}
                  - {type: object, additionalProperties: {$ref: '#/components/schemas/MetricAnswer'}}
        default: {$ref: '#/components/responses/Error'}
  /v3/metrics/search:
    post:
      operationId: searchMetrics
      tags: [Metrics]
      summary: The tags one step below these, or the metrics within them
      parameters:
        - {name: target, in: query, required: true, schema: {type: string, enum: [tag, metric]}, example: tag}
        - {$ref: '#/components/parameters/tag'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: array
                items:
                  oneOf:
                    - {type: object, required: [name, value], properties: {name: {type: string}, value: {type: string}}}
                    - {type: string}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    tag:
      name: tag
      in: query
      description: name:value, where * is any value.
      schema: {type: array, items: {type: string}}
  schemas:
    MetricAnswer:
      type: object
      required: [startTime, endTime, resolution, series]
      properties:
        startTime: {type: integer, format: int64}
        endTime: {type: integer, format: int64}
        resolution: {type: string}
        series:
          type: array
          items:
            type: object
            required: [metricName, grouping, data]
            properties:
              metricName: {type: string}
              grouping: {type: object, additionalProperties: {type: string}}
              data:
                type: array
                items:
                  type: object
                  required: [time, value]
                  properties: {time: {type: integer, format: int64}, value: {type: integer, format: int64}}
        notices: {$ref: '#/components/schemas/Notices'}
    MetricQuery:
      type: object
      required: [metrics]
      properties:
        metrics: {type: array, items: {type: string}}
        tags: {type: object, additionalProperties: {type: string}}
        groupBy: {type: array, items: {type: string}}
        timeRange:
          type: object
          additionalProperties: {type: string}
          description: The parameters from start to maxInterpolateGap.
