-- Reads one page of a board in one step, so that its ranks agree with each other.
-- KEYS: board, runs. ARGV: offset, limit, a player or '', whether to centre on that player.
-- Returns the total, the offset, the page's rows, and the player's row if there is one.
-- A row is the player, the score, how many are better, and the run if the board has runs.
local board, runs = KEYS[1], KEYS[2]
local offset, limit, player = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local function row(member, score, better)
  better = better or redis.call('ZCOUNT', board, '-inf', '(' .. score)
  return {member, score, better, redis.call('HGET', runs, member)}
end

local total, position = redis.call('ZCARD', board), redis.call('ZRANK', board, player)
if position and ARGV[4] == '1' then
  offset = math.max(0, math.min(position - math.floor(limit / 2), total - limit))
end

local rows = {}
local found = redis.call('ZRANGE', board, offset, offset + limit - 1, 'WITHSCORES')
for n = 1, #found / 2 do
  local score, above = found[2 * n], rows[n - 1]
  rows[n] = row(found[2 * n - 1], score, above and (above[2] == score and above[3] or offset + n - 1))
end
return {total, offset, rows, position and row(player, redis.call('ZSCORE', board, player))}
