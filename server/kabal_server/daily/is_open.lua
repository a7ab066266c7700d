-- Whether a day is over and no first attempt is left. KEYS: running attempts. ARGV: the day's end.
local now = clock()
return now >= tonumber(ARGV[1]) and redis.call('ZCOUNT', KEYS[1], now, '+inf') == 0
