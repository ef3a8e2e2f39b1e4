/** The routes of redaction: the chain of decorators, and the vault of originals. */
package io.logloom.master.api.redaction;
