/** The rule of each of the master's routes, and the routes that manage tokens and roles. */
package io.logloom.master.security.access;
