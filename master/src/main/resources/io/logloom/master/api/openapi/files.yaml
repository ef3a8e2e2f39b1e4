# Agents, and what is known of the files that they and imports have read.

tags:
  - name: Files
    description: Agents, and the files that have been read.

paths:
  /v3/agents:
    get:
      operationId: listAgents
      tags: [Files]
      summary: The agents that have reported within a day
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [agents]
                properties: {agents: {type: array, items: {$ref: '#/components/schemas/Agent'}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/agents/paths:
    get:
      operationId: listAgentPaths
      tags: [Files]
      summary: What the agents are to follow
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {$ref: '#/components/schemas/AgentPaths'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: addAgentPath
      tags: [Files]
      summary: Has agents follow a path
      parameters:
        - {$ref: '#/components/parameters/path'}
        - {$ref: '#/components/parameters/hosts'}
        - {name: namespace, in: query, schema: {type: string}}
        - {name: app, in: query, schema: {type: string}}
        - {name: program, in: query, schema: {type: string}}
        - {name: pattern, in: query, schema: {type: string}}
        - {name: timezone, in: query, schema: {type: string}}
        - {name: encoding, in: query, schema: {type: string}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/AgentPaths'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/agents/paths/remove:
    post:
      operationId: removeAgentPath
      tags: [Files]
      summary: Has agents stop following a path
      parameters: [{$ref: '#/components/parameters/path'}, {$ref: '#/components/parameters/hosts'}]
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/AgentPaths'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/agents/reports/{id}:
    post:
      operationId: reportAgent
      tags: [Files]
      summary: 'For agents: reports, and learns what to follow'
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: host, in: query, required: true, schema: {type: string}}
        - {name: pid, in: query, required: true, schema: {type: integer, format: int64}}
        - {name: files, in: query, required: true, schema: {type: integer, format: int64}}
        - {name: unsentBytes, in: query, required: true, schema: {type: integer, format: int64}}
        - {name: problem, in: query, schema: {type: array, items: {type: string}}}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/AgentPaths'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/files/{source}:
    get:
      operationId: findFile
      tags: [Files]
      summary: 'For agents and imports: the notes on files that begin alike, and the numbers that a source has used'
      parameters:
        - {name: source, in: path, required: true, schema: {type: integer, format: int64}, example: 1}
        - {name: stream, in: query, required: true, schema: {type: string}, example: default/shop/till}
        - {name: maxAgeMillis, in: query, description: Asks for `seen` as of at most this long ago., schema: {type: integer, format: int64}}
        - {name: partition, in: query, description: 'Required with `maxAgeMillis`: the source''s, unless a note has another.', schema: {type: integer}}
      responses:
        '200':
          description: The answer.
          content: {application/json: {schema: {$ref: '#/components/schemas/FileEntries'}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/files/{source}/comparison:
    post:
      operationId: compareFile
      tags: [Files]
      summary: 'For agents and imports: which of some events differ from the stored ones with the same numbers'
      parameters:
        - {name: source, in: path, required: true, schema: {type: integer, format: int64}, example: 1}
        - {name: stream, in: query, required: true, schema: {type: string}, example: default/shop/till}
        - {name: application, in: query, description: The YARN application of a container's file., schema: {type: string}}
      requestBody:
        description: Kafka records, each after its length in four bytes, big-endian. They are not stored.
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200':
          description: The answer. Redacted events are not compared.
          content:
            application/json:
              schema:
                type: object
                required: [found, complete, differing]
                properties:
                  found: {type: integer, format: int64}
                  complete: {type: boolean}
                  differing: {type: array, items: {type: integer, format: int64}}
        default: {$ref: '#/components/responses/Error'}
  /v3/files:
    post:
      operationId: noteFiles
      tags: [Files]
      summary: 'For agents and imports: notes where reading files ended'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/FileEntries'}}}}
      responses:
        '200':
          description: Done.
          content: {application/json: {schema: {type: object, required: [noted], properties: {noted: {type: integer}}}}}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    Agent:
      type: object
      required: [host, pid, files, unsentBytes, problems, lastSeen, silent]
      properties:
        host: {type: string}
        pid: {type: integer, format: int64}
        files: {type: integer, format: int64}
        unsentBytes: {type: integer, format: int64}
        problems: {type: array, items: {type: string}}
        lastSeen: {type: string, format: date-time}
        silent: {type: boolean}
    AgentPaths:
      type: object
      required: [paths]
      properties:
        paths:
          type: array
          items:
            type: object
            required: [path, hosts, options]
            properties: {path: {type: string}, hosts: {type: string}, options: {type: array, items: {type: string}}}
    FileEntries:
      type: object
      required: [files]
      properties:
        files:
          type: array
          items:
            type: object
            required: [stream, source, partition, open]
            properties:
              stream: {type: string}
              source: {type: integer, format: int64}
              partition: {type: integer}
              open: {type: array, items: {type: integer, format: int64}}
              id: {type: integer, format: int64}
              file: {type: array, items: {type: integer, format: int64}}
        seen: {type: array, description: Pairs of the first number and the one past the last. Absent if the master cannot tell., items: {type: integer, format: int64}}
  parameters:
    path:
      name: path
      in: query
      required: true
      description: Absolute, and may have wildcards.
      schema: {type: string}
    hosts: {name: hosts, in: query, description: A wildcard pattern., schema: {type: string, default: '*'}}
