/** Logloom's stand-in for the one class of Twill's application master that it replaces. */
package org.apache.twill.internal.appmaster;
