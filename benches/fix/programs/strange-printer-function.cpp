class Solution {
public:
    bool isPrintable(vector<vector<int>>& targetGrid) {
        int m = targetGrid.size(), n = targetGrid[0].size();
        vector<int> top(61, m), bottom(61, -1), left(61, n), right(61, -1);
        for (int i = 0; i < m; ++i) {
            for (int j = 0; j < n; ++j) {
                int c = targetGrid[i][j];
                top[c] = min(top[c], i);
                bottom[c] = max(bottom[c], i);
                left[c] = min(left[c], j);
                right[c] = max(right[c], j);
            }
        }
        vector<unordered_set<int>> later(61);
        vector<int> indegree(61);
        for (int c = 1; c <= 60; ++c)
            for (int i = top[c]; i <= bottom[c]; ++i)
                for (int j = left[c]; j <= right[c]; ++j)
                    if (targetGrid[i][j] != c && later[c].insert(targetGrid[i][j]).second)
                        ++indegree[targetGrid[i][j]];
        vector<int> order;
        for (int c = 1; c <= 60; ++c)
            if (!indegree[c]) order.push_back(c);
        for (size_t head = 0; head < order.size(); ++head)
            for (int next : later[order[head]])
                if (--indegree[next] == 0) order.push_back(next);
        return order.size() == 60;
    }
};
