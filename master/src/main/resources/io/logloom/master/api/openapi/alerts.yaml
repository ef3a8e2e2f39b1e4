# Alerts.

tags:
  - name: Alerts
    description: Rules, notifications and silences.

paths:
  /v3/alerts:
    get:
      operationId: getAlerts
      tags: [Alerts]
      summary: The rules and their states
      parameters: [{$ref: '#/components/parameters/ruleHints'}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [file, problems, errors, rules, silences]
                properties:
                  file: {type: string}
                  checkedAt: {type: string, format: date-time}
                  problems: {type: array, items: {type: string}}
                  errors: {$ref: '#/components/schemas/Mistakes'}
                  hints: {$ref: '#/components/schemas/Hints'}
                  rules: {type: array, items: {$ref: '#/components/schemas/AlertRule'}}
                  silences: {type: array, items: {$ref: '#/components/schemas/Silence'}}
        default: {$ref: '#/components/responses/Error'}
  /v3/alerts/notifications:
    get:
      operationId: listNotifications
      tags: [Alerts]
      summary: Notifications, newest first
      parameters: [{name: limit, in: query, schema: {type: integer, default: 50}}]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [notifications]
                properties: {notifications: {type: array, items: {$ref: '#/components/schemas/Notification'}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/alerts/silences:
    get:
      operationId: listSilences
      tags: [Alerts]
      summary: The silences
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [silences]
                properties: {silences: {type: array, items: {$ref: '#/components/schemas/Silence'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: addSilence
      tags: [Alerts]
      summary: Silences a rule, an application's rules, or * for all
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [target, duration]
              properties:
                target: {type: string}
                duration: {type: string}
                group: {type: string}
                comment: {type: string}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Silence'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/alerts/silences/{id}:
    delete:
      operationId: removeSilence
      tags: [Alerts]
      summary: Ends a silence
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Silence'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/alerts/silences/{id}/end:
    post:
      operationId: endSilence
      tags: [Alerts]
      summary: Ends a silence, for clients without DELETE
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Silence'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/alerts/test:
    get:
      operationId: testRules
      tags: [Alerts]
      summary: When the installed rules would have fired; sends nothing
      parameters:
        - {$ref: '#/components/parameters/rule'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
      responses:
        '200': {description: The answer., content: {application/json: {schema: {$ref: '#/components/schemas/Replay'}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: testRuleFile
      tags: [Alerts]
      summary: When a file's rules would have fired; sends nothing
      parameters:
        - {$ref: '#/components/parameters/rule'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
      requestBody: {required: true, content: {application/yaml: {schema: {type: string}}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Replay'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/alerts/check:
    post:
      operationId: checkRuleFile
      tags: [Alerts]
      summary: Checks a file of rules, and installs nothing
      parameters: [{$ref: '#/components/parameters/ruleHints'}]
      requestBody: {required: true, content: {application/yaml: {schema: {type: string}}}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [rules, errors]
                properties:
                  hints: {$ref: '#/components/schemas/Hints'}
                  rules: {type: array, items: {$ref: '#/components/schemas/AlertRule'}}
                  errors: {$ref: '#/components/schemas/Mistakes'}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    Mistakes:
      description: Mistakes in the file of rules. Line 0 is the whole file.
      type: array
      items: {type: object, required: [line, message], properties: {line: {type: integer}, message: {type: string}}}
    AlertRule:
      type: object
      required: [id, application, query, line, search, kind, condition, threshold, coolDown, profiles]
      properties:
        id: {type: string}
        application: {type: string}
        query: {type: string}
        line: {type: integer}
        search: {type: string}
        kind: {type: string, enum: [threshold, absence]}
        condition: {type: string}
        window: {type: string}
        threshold: {type: integer, format: int64}
        coolDown: {type: string}
        groupBy: {type: string}
        profiles: {type: array, items: {type: string}}
        state: {type: string, enum: [ok, firing]}
        silenced: {type: boolean}
        count: {type: integer, format: int64}
        lastFired: {type: string, format: date-time}
        firing:
          type: array
          items:
            type: object
            required: [count, since]
            properties:
              group: {type: string}
              count: {type: integer, format: int64}
              since: {type: string, format: date-time}
    Silence:
      type: object
      required: [id, target, until, created]
      properties:
        id: {type: string}
        target: {type: string}
        group: {type: string}
        until: {type: string, format: date-time}
        created: {type: string, format: date-time}
        comment: {type: string}
    Notification:
      type: object
      required: [id, time, rule, application, kind, count, summary, silenced, deliveries]
      properties:
        id: {type: string}
        time: {type: string, format: date-time}
        rule: {type: string}
        application: {type: string}
        kind: {type: string, enum: [firing, recovered]}
        group: {type: string}
        count: {type: integer, format: int64}
        summary: {type: string}
        silenced: {type: boolean}
        deliveries:
          type: array
          items:
            type: object
            required: [profile, channel, state, attempts]
            properties:
              profile: {type: string}
              channel: {type: string, enum: [email, slack, webhook]}
              state: {type: string, enum: [pending, sent, failed]}
              attempts: {type: integer}
              error: {type: string}
    Replay:
      type: object
      required: [since, until, errors, notices, rules]
      properties:
        since: {type: string, format: date-time}
        until: {type: string, format: date-time}
        errors: {$ref: '#/components/schemas/Mistakes'}
        notices: {$ref: '#/components/schemas/Notices'}
        rules:
          type: array
          items:
            type: object
            required: [id, condition, matches, firings, truncated, changes]
            properties:
              id: {type: string}
              condition: {type: string}
              matches: {type: integer, format: int64}
              firings: {type: integer}
              truncated: {type: boolean}
              changes:
                type: array
                items:
                  type: object
                  required: [time, kind, count]
                  properties:
                    time: {type: string, format: date-time}
                    kind: {type: string, enum: [firing, recovered]}
                    group: {type: string}
                    count: {type: integer, format: int64}
  parameters:
    ruleHints:
      name: hints
      in: query
      description: Says where a rule may not watch what was meant, such as an application that has never logged.
      schema: {type: boolean, default: false}
    rule:
      name: rule
      in: query
      description: A rule's id or an application's name. Without one, all.
      schema: {type: string}
