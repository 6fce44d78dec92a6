#include <iostream>
#include <cstring>
#include <string>
using namespace std;

const string cover[4][4] = {
    {"1", "12", "23", "3"},
    {"14", "1245", "2356", "36"},
    {"47", "4578", "5689", "69"},
    {"7", "78", "89", "9"}
};
bool g[10][10], used[10];
int indeg[10];

void init()
{
    memset(g, false, sizeof(g));
    memset(used, false, sizeof(used));
    memset(indeg, 0, sizeof(indeg));
}

bool toposort()
{
    for (int round = 0; round < 9; round++)
    {
        int v = 1;
        while (v <= 9 && (used[v] || indeg[v] > 0)) v++;
        if (v > 9) return false;
        used[v] = true;
        for (int w = 1; w <= 9; w++)
            if (g[v][w]) indeg[w]--;
    }
    return true;
}

int main()
{
    string str;
    while (cin >> str)
    {
        if (str == "ENDOFINPUT") break;
        init();
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
            {
                int x;
                cin >> x;
                for (unsigned k = 0; k < cover[i][j].length(); k++)
                {
                    int y = cover[i][j][k] - '0';
                    if (x != y && !g[x][y])
                    {
                        g[x][y] = true;
                        indeg[y]++;
                    }
                }
            }
        cin >> str;
        if (toposort()) cout << "THESE WINDOWS ARE CLEAN" << endl;
        else cout << "THESE WINDOWS ARE BROKEN" << endl;
    }
    return 0;
}
