-- Runs one command on every key. ARGV: the command, then its arguments after the key.
local replies = {}
for n, key in ipairs(KEYS) do replies[n] = redis.call(ARGV[1], key, unpack(ARGV, 2)) end
return replies
