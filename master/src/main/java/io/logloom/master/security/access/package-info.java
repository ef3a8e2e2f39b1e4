/** Tokens, roles and namespace owners: their routes, and the store's ACLs that follow them. */
package io.logloom.master.security.access;
