/**
 * Signing in on a Kerberos cluster. The master, savers and collectors log in from the service's
 * keytab, so they outlast any token and each other. Programs have only their user's tokens.
 */
package io.logloom.runnables.kerberos;
