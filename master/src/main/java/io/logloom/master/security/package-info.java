/** Who may use the master: signing in, and tokens, roles and namespaces. */
package io.logloom.master.security;
