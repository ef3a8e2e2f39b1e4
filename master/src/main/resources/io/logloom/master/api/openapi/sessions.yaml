# Signing in and out.

paths:
  /v3/session:
    get:
      operationId: getSession
      tags: [Access]
      summary: The ways to sign in, and who is signed in
      security: []
      responses:
        '200':
          description: No methods means that nobody has to sign in.
          content:
            application/json:
              schema:
                type: object
                required: [methods]
                properties:
                  methods: {type: array, items: {type: string, enum: [ticket, password, token]}}
                  caller:
                    type: object
                    properties:
                      name: {type: string}
                      kind: {$ref: '#/components/schemas/CallerKind'}
                      grants: {$ref: '#/components/schemas/Grants'}
                      namespace: {type: string}
                      notes: {type: array, items: {type: string}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: signIn
      tags: [Access]
      summary: Begins a session, for a name and password, a token, or with neither a Kerberos ticket
      security: [{}, {ticket: []}]
      parameters:
        - {name: cookie, in: query, description: Gives the session in a cookie alone., schema: {type: boolean}}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {user: {type: string}, password: {type: string}, token: {type: string}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [name, expires]
                properties:
                  name: {type: string}
                  expires: {type: string, format: date-time}
                  token: {type: string, description: To be sent as a bearer token.}
        default: {$ref: '#/components/responses/Error'}
  /v3/session/end:
    post:
      operationId: signOut
      tags: [Access]
      summary: Revokes the session that the request carries, if any
      responses:
        '200': {description: Done., content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}

components:
  securitySchemes:
    ticket: {type: http, scheme: negotiate}
