/**
 * Who may use which znode on a Kerberos cluster. The service signs in with SASL and owns them all.
 * A program has no ticket, so its run gets a password that opens a few znodes of its own.
 */
package io.logloom.coordination.security;
