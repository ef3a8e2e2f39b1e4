# Tokens and roles.

security: [{token: []}]

tags:
  - name: Access
    description: Who may do what.

paths:
  /v3/whoami:
    get:
      operationId: whoami
      tags: [Access]
      summary: The caller, and their rights
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [name, kind, grants]
                properties:
                  name: {type: string}
                  kind: {$ref: '#/components/schemas/CallerKind'}
                  grants: {$ref: '#/components/schemas/Grants'}
                  namespace: {type: string, description: A person's own.}
                  notes: {type: array, items: {type: string}}
        default: {$ref: '#/components/responses/Error'}
  /v3/owners:
    get:
      operationId: listOwners
      tags: [Access]
      summary: Which namespaces are a person's, and which a team's
      responses: {'200': {$ref: '#/components/responses/Owners'}, default: {$ref: '#/components/responses/Error'}}
    post:
      operationId: setOwner
      tags: [Access]
      summary: Gives a namespace to the person of that name, or takes it from them
      parameters:
        - {name: namespace, in: query, required: true, schema: {type: string}}
        - {name: kind, in: query, required: true, schema: {type: string, enum: [person, team]}}
      responses: {'200': {$ref: '#/components/responses/Owners'}, default: {$ref: '#/components/responses/Error'}}
  /v3/tokens:
    get:
      operationId: listTokens
      tags: [Access]
      summary: The caller's tokens, or for an admin all
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties: {tokens: {type: array, items: {$ref: '#/components/schemas/Token'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: issueToken
      tags: [Access]
      summary: Issues a token to the caller; or, for an admin, to a service or a user
      parameters:
        - {name: service, in: query, schema: {type: string}}
        - {name: user, in: query, schema: {type: string}}
        - {name: for, in: query, schema: {type: string, default: 30d}}
        - {$ref: '#/components/parameters/share'}
        - {$ref: '#/components/parameters/grant'}
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/tokens/{id}/revoke:
    post:
      operationId: revokeToken
      tags: [Access]
      summary: Ends a token
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        '200': {description: Done., content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
        default: {$ref: '#/components/responses/Error'}
  /v3/roles:
    get:
      operationId: listRoles
      tags: [Access]
      summary: The roles
      responses: {'200': {$ref: '#/components/responses/Roles'}, default: {$ref: '#/components/responses/Error'}}
  /v3/roles/{role}/add:
    post:
      operationId: addToRole
      tags: [Access]
      summary: Adds grants, users and groups to a role, which may be new
      parameters:
        - {$ref: '#/components/parameters/role'}
        - {$ref: '#/components/parameters/grant'}
        - {$ref: '#/components/parameters/users'}
        - {$ref: '#/components/parameters/groups'}
        - {$ref: '#/components/parameters/share'}
      responses: {'200': {$ref: '#/components/responses/Roles'}, default: {$ref: '#/components/responses/Error'}}
  /v3/roles/{role}/remove:
    post:
      operationId: removeFromRole
      tags: [Access]
      summary: Takes grants, users and groups from a role; with none, removes it
      parameters:
        - {$ref: '#/components/parameters/role'}
        - {$ref: '#/components/parameters/grant'}
        - {$ref: '#/components/parameters/users'}
        - {$ref: '#/components/parameters/groups'}
      responses: {'200': {$ref: '#/components/responses/Roles'}, default: {$ref: '#/components/responses/Error'}}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    grant: {name: grant, in: query, schema: {$ref: '#/components/schemas/Grants'}}
    role: {name: role, in: path, required: true, schema: {type: string}}
    users: {name: user, in: query, schema: {type: array, items: {type: string}}}
    groups: {name: group, in: query, schema: {type: array, items: {type: string}}}
    share: {name: share, in: query, description: Allows grants on a person's namespace., schema: {type: boolean, default: false}}
  schemas:
    CallerKind: {type: string, enum: [PERSON, DELEGATE, SERVICE]}
    Grants: {description: 'Each is admin, or such as read:shop/web or write:*.', type: array, items: {type: string}}
    Token:
      type: object
      required: [id, name, kind, grants, expires, issuer]
      properties:
        id: {type: string}
        name: {type: string}
        kind: {$ref: '#/components/schemas/CallerKind'}
        grants: {$ref: '#/components/schemas/Grants'}
        expires: {type: string, format: date-time}
        issuer: {type: string}
        token: {type: string, description: 'The secret, given only when it is issued.'}
  responses:
    Owners:
      description: All namespaces that have been decided, or the one that was changed.
      content:
        application/json:
          schema:
            type: object
            required: [namespaces]
            properties:
              namespaces:
                type: array
                items:
                  type: object
                  required: [namespace, kind, reason]
                  properties:
                    namespace: {type: string}
                    kind: {type: string, enum: [PERSON, TEAM]}
                    reason: {type: string}
    Roles:
      description: All roles.
      content:
        application/json:
          schema:
            type: object
            required: [roles]
            properties:
              roles:
                type: array
                items:
                  type: object
                  required: [name, grants, users, groups]
                  properties:
                    name: {type: string}
                    grants: {$ref: '#/components/schemas/Grants'}
                    users: {type: array, items: {type: string}}
                    groups: {type: array, items: {type: string}}
