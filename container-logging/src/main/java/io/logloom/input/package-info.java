/** What the appenders of all logging frameworks have in common. */
package io.logloom.input;
