/** The commands for signing in, and for tokens, roles and namespaces. */
package io.logloom.cli.access;
