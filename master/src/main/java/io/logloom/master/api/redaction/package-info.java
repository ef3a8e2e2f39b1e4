/** The API of redaction: the chain of decorators, the report of leaks, and the vault. */
package io.logloom.master.api.redaction;
