-- Makes a draft the live edition if it has all of the log. KEYS: editions, log. ARGV: edition.
local live, draft, drafted = unpack(redis.call('HMGET', KEYS[1], 'live', 'draft', 'drafted'))
if live == ARGV[1] then return 'published' end
if draft ~= ARGV[1] then return 'overtaken' end
if tonumber(drafted) < redis.call('LLEN', KEYS[2]) then return 'behind' end
redis.call('HSET', KEYS[1], 'live', draft)
return 'published'
