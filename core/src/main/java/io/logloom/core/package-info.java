/** What every part of Logloom shares and that belongs to none of them. */
package io.logloom.core;
