#include<cstdio>
#include<cstring>
#include<queue>
#define mem(a,b) memset(a,b,sizeof(a))
#define For(i,a,b) for(int i=a;i<=b;++i)
using namespace std;
const int maxn=12,maxm=50;
struct Edge{int to,next;}e[maxm];
int head[maxn],in[maxn],tot,mp[6][6];
int dir[4][2]={{0,0},{0,1},{1,0},{1,1}};
void addedge(int u,int v)
{
    e[tot].to=v;
    e[tot].next=head[u];
    head[u]=tot++;
    in[v]++;
}
int topo()
{
    queue<int>q;
    int num=0;
    For(i,1,9) if(in[i]==0) q.push(i);
    while(!q.empty())
    {
        int u=q.front();q.pop();
        num++;
        for(int i=head[u];i!=-1;i=e[i].next)
            if(--in[e[i].to]==0) q.push(e[i].to);
    }
    return num;
}
int main()
{
    char op[15];
    while(~scanf("%s",op)&&strlen(op)==5)
    {
        mem(head,-1);mem(in,0);tot=0;
        For(i,0,3) For(j,0,3) scanf("%d",&mp[i][j]);
        scanf("%s",op);
        For(k,1,9)
        {
            int x=(k-1)/3,y=(k-1)%3;
            For(d,0,3)
            {
                int t=mp[x+dir[d][0]][y+dir[d][1]];
                if(t!=k) addedge(t,k);
            }
        }
        puts(topo()<9?"THESE WINDOWS ARE BROKEN":"THESE WINDOWS ARE CLEAN");
    }
    return 0;
}
